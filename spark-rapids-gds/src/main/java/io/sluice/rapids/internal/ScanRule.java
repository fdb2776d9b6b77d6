package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.GpuReadParquetFileFormat;
import com.nvidia.spark.rapids.RapidsConf;
import com.nvidia.spark.rapids.filecache.FileCacheConf;
import io.sluice.gds.internal.Mounts;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractPartialFunction;

/**
 * Gives our reader to RAPIDS's Parquet scans of tables on gds mounts. Nothing else of a plan
 * changes.
 */
final class ScanRule extends Rule<SparkPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(ScanRule.class);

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
            return GdsScanExec.replacing((GpuFileSourceScanExec) node, new GdsParquetFormat());
          }
        });
  }

  private static boolean isOurs(GpuFileSourceScanExec scan) {
    HadoopFsRelation relation = scan.relation();

    // Other subclasses, such as ours, read in their own ways.
    if (relation.fileFormat().getClass() != GpuReadParquetFileFormat.class
        && !DeltaScans.isPlain(scan)) {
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
}
