package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.GpuReadParquetFileFormat;
import com.nvidia.spark.rapids.RapidsConf;
import com.nvidia.spark.rapids.filecache.FileCacheConf;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractPartialFunction;

/**
 * Gives our reader to RAPIDS's Parquet scans of tables on gds mounts. Nothing else of a plan
 * changes.
 */
final class ScanRule extends Rule<SparkPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(ScanRule.class);

  /**
   * Spark takes any two Parquet formats for equal, so this option tells our relations from
   * RAPIDS's.
   */
  private static final String MARKER = "sluice.gds.scan";

  @Override
  public SparkPlan apply(SparkPlan plan) {
    return plan.transformUp(
        new AbstractPartialFunction<>() {
          @Override
          public boolean isDefinedAt(SparkPlan node) {
            return node instanceof GpuFileSourceScanExec scan && isOurs(scan);
          }

          @Override
          public SparkPlan apply(SparkPlan node) {
            return rewrite((GpuFileSourceScanExec) node);
          }
        });
  }

  private static boolean isOurs(GpuFileSourceScanExec scan) {
    HadoopFsRelation relation = scan.relation();

    // Subclasses, such as ours and Delta's for deletion vectors, read in their own ways.
    if (relation.fileFormat().getClass() != GpuReadParquetFileFormat.class) {
      return false;
    }
    Mounts mounts =
        Mounts.of(
            relation.sparkSession().sessionState().newHadoopConfWithOptions(relation.options()));
    if (!relation.location().rootPaths().exists(mounts::contain)) {
      return false;
    }
    RapidsConf rapids = scan.rapidsConf();
    if (rapids.parquetDebugDumpPrefix().isDefined()
        || rapids.parquetDecompressCpu()
        || new FileCacheConf(scan.conf().getAllConfs()).isFileCacheEnabled()) {
      LOG.info(
          "Sluice leaves a scan to RAPIDS, whose file cache, debug dump or CPU decompression needs the bytes on the host.");
      return false;
    }
    return true;
  }

  private static GdsScanExec rewrite(GpuFileSourceScanExec scan) {
    HadoopFsRelation theirs = scan.relation();
    Map<String, String> options = new HashMap<>(CollectionConverters.asJava(theirs.options()));
    options.put(MARKER, "true");
    HadoopFsRelation ours =
        new HadoopFsRelation(
            theirs.location(),
            theirs.partitionSchema(),
            theirs.dataSchema(),
            theirs.bucketSpec(),
            new GdsParquetFormat(),
            scala.collection.immutable.Map.from(CollectionConverters.asScala(options)),
            theirs.sparkSession());
    return new GdsScanExec(
        ours,
        scan.originalOutput(),
        scan.requiredSchema(),
        scan.partitionFilters(),
        scan.optionalBucketSet(),
        scan.optionalNumCoalescedBuckets(),
        scan.dataFilters(),
        scan.tableIdentifier(),
        scan.disableBucketedScan(),
        scan.queryUsesInputFile(),
        scan.requiredPartitionSchema(),
        scan.rapidsConf());
  }
}
