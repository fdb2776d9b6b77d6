package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nvidia.spark.rapids.GpuReadParquetFileFormat;
import com.nvidia.spark.rapids.shims.GpuBatchScanExec;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Option;

/** Which of the real RAPIDS's plans are rewritten, and which are left alone. */
class PlanTest {
  @TempDir static Path folder;

  @BeforeAll
  static void write() {
    Dataset<Row> facts =
        Rig.session().range(100).selectExpr("id", "id * 2 as v", "cast(id % 4 as int) as p");
    facts.write().partitionBy("p").parquet(folder + "/facts");
    facts.write().orc(folder + "/orc");
    facts.limit(4).write().parquet(folder + "/dimension");
  }

  private static Dataset<Row> table(SparkSession spark, String scheme, String name) {
    return spark.read().parquet(scheme + "://" + folder + "/" + name);
  }

  private static List<Class<?>> scans(SparkPlan plan) {
    return Rig.find(GpuFileSourceScanExec.class, plan).stream()
        .<Class<?>>map(Object::getClass)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      gds  | a=b                                              | true
      gds  | spark.rapids.sql.format.parquet.reader.type=PERFILE | true
      file | a=b                                              | false
      file | fs.gds.mounts= /other , HERE/                    | true
      file | fs.gds.mounts=file://HERE/facts                  | true
      file | fs.gds.mounts=/                                  | true
      file | fs.gds.mounts=HERE/fact                          | false
      gds  | spark.rapids.sql.format.parquet.decompressCpu=true | false
      gds  | spark.rapids.filecache.enabled=true | false
      gds  | spark.rapids.sql.parquet.debug.dumpPrefix=/dump  | false
      """)
  void aScanIsOursByItsLocationAndSettings(String scheme, String setting, boolean ours) {
    SparkPlan plan =
        Rig.onGpu(table(Rig.session(setting.replace("HERE", folder.toString())), scheme, "facts"));
    assertEquals(
        List.of(ours ? GdsScanExec.class : GpuFileSourceScanExec.class),
        scans(plan),
        plan::toString);
    assertEquals(ours, plan.toString().contains("via Sluice"));
  }

  @Test
  void otherFormatsAndOtherKindsOfScanAreLeftAlone() {
    assertEquals(
        List.of(GpuFileSourceScanExec.class),
        scans(Rig.onGpu(Rig.session().read().orc("gds://" + folder + "/orc"))));
    assertEquals(
        List.of(),
        scans(Rig.onGpu(table(Rig.session(), "gds", "facts").select("_metadata.row_index"))));
    SparkPlan version2 =
        Rig.onGpu(table(Rig.session("spark.sql.sources.useV1SourceList="), "gds", "facts"));
    assertEquals(1, Rig.find(GpuBatchScanExec.class, version2).size());

    GpuFileSourceScanExec scan =
        Rig.find(GpuFileSourceScanExec.class, Rig.onGpu(table(Rig.session(), "gds", "facts")))
            .get(0);
    HadoopFsRelation ours = scan.relation();
    HadoopFsRelation likeDeltas =
        ours.copy(
            ours.location(),
            ours.partitionSchema(),
            ours.dataSchema(),
            ours.bucketSpec(),
            new GpuReadParquetFileFormat() {},
            ours.options(),
            ours.sparkSession());
    SparkPlan foreign =
        scan.copy(
            likeDeltas,
            scan.originalOutput(),
            scan.requiredSchema(),
            scan.partitionFilters(),
            Option.empty(),
            Option.empty(),
            scan.dataFilters(),
            Option.empty(),
            false,
            false,
            Option.empty(),
            scan.rapidsConf());
    assertSame(foreign, new ScanRule().apply(foreign));
  }

  @Test
  void aBadSettingFailsTheQueryOnTheDriver() {
    Dataset<Row> facts = table(Rig.session("fs.gds.mounts=mnt/nvme"), "file", "facts");
    assertTrue(
        assertThrows(IllegalArgumentException.class, () -> Rig.onGpu(facts))
            .getMessage()
            .contains("absolute directories"));
    GdsScanExec scan =
        Rig.find(
                GdsScanExec.class,
                Rig.onGpu(table(Rig.session("fs.gds.scan.batch.size=big"), "gds", "facts")))
            .get(0);
    assertTrue(
        assertThrows(IllegalArgumentException.class, scan::readerFactory)
            .getMessage()
            .contains("fs.gds.scan.batch.size"));
  }

  @Test
  void onlyTheScanDiffersFromRapidssOwnPlan() {
    Function<String, SparkPlan> plan =
        mounts ->
            Rig.onGpu(
                table(Rig.session("fs.gds.mounts=" + mounts), "file", "facts")
                    .where("id > 5 and p < 3")
                    .selectExpr("v", "input_file_name()"));
    Function<SparkPlan, String> text =
        each ->
            each.toString().replace("via Sluice", "").replaceAll("#\\d+|\\[loreId=\\d+]|\\s", "");
    assertEquals(text.apply(plan.apply("")), text.apply(plan.apply("/")));
    GdsScanExec scan = Rig.find(GdsScanExec.class, plan.apply("/")).get(0);
    assertTrue(scan.queryUsesInputFile() && scan.readPartitionSchema().isEmpty());
    assertTrue(
        scan.metrics().contains("gds bytes, direct")
            && scan.metrics().contains("gds splits declined, encrypted")
            && scan.metrics().contains("numOutputRows"));
  }

  private static Dataset<Row> selfJoin(SparkSession spark) {
    Dataset<Row> sums = table(spark, "gds", "facts").groupBy("id").sum("v");
    return sums.as("a").join(sums.as("b"), "id");
  }

  @Test
  void exchangesAreReusedAmongOurScansButNotWithRapidss() {
    SparkSession spark = Rig.session("spark.sql.autoBroadcastJoinThreshold=-1");
    SparkPlan plan = Rig.onGpu(selfJoin(spark));
    assertEquals(List.of(GdsScanExec.class), scans(plan), plan::toString);
    assertEquals(1, Rig.find(ReusedExchangeExec.class, plan).size());

    Dataset<Row> facts = table(spark, "file", "facts");
    SparkPlan theirs = Rig.onGpu(facts);
    spark.conf().set("fs.gds.mounts", "/");
    assertTrue(Rig.onGpu(facts).sameResult(Rig.onGpu(facts)));
    assertFalse(Rig.onGpu(facts).sameResult(theirs));
  }

  /** The stages that adaptive execution would start first. To run them would take a GPU. */
  private static SparkPlan firstStages(Dataset<Row> query) {
    AdaptiveSparkPlanExec adaptive = (AdaptiveSparkPlanExec) Rig.onGpu(query);
    return Rig.withRapids(
        query.sparkSession(),
        () -> {
          try {
            return (SparkPlan)
                MethodUtils.invokeMethod(
                    MethodUtils.invokeMethod(
                        adaptive,
                        true,
                        Rig.IS_SPARK_4 ? "createNonResultQueryStages" : "createQueryStages",
                        adaptive.executedPlan()),
                    "newPlan");
          } catch (ReflectiveOperationException e) {
            throw new LinkageError("Spark has changed", e);
          }
        });
  }

  @Test
  void adaptiveStagesAreRewrittenAndReused() {
    SparkPlan plan =
        firstStages(
            selfJoin(
                Rig.session(
                    "spark.sql.adaptive.enabled=true", "spark.sql.autoBroadcastJoinThreshold=-1")));
    assertEquals(2, Rig.find(QueryStageExec.class, plan).size(), plan::toString);
    assertEquals(List.of(GdsScanExec.class), scans(plan));
    assertEquals(1, Rig.find(ReusedExchangeExec.class, plan).size());
  }

  private static Dataset<Row> starJoin(SparkSession spark, String scheme) {
    return table(spark, scheme, "facts")
        .join(table(spark, scheme, "dimension").where("v < 3").select("p").hint("broadcast"), "p");
  }

  @Test
  void dynamicPartitionPruningKeepsItsFilterAndSharesItsBroadcast() {
    SparkPlan plan = Rig.onGpu(starJoin(Rig.session(), "gds"));
    assertEquals(List.of(GdsScanExec.class, GdsScanExec.class), scans(plan), plan::toString);
    assertTrue(
        Rig.find(GdsScanExec.class, plan)
            .get(0)
            .partitionFilters()
            .toString()
            .contains("dynamicpruningexpression(p"),
        plan::toString);
    assertEquals(1, Rig.find(ReusedExchangeExec.class, plan).size(), plan::toString);
    assertEquals(
        1, Rig.find(ReusedExchangeExec.class, Rig.onGpu(starJoin(Rig.session(), "file"))).size());
  }

  @Test
  void dynamicPartitionPruningSurvivesAdaptiveExecution() {
    SparkSession spark =
        Rig.session(
            "spark.sql.adaptive.enabled=true",
            "spark.sql.autoBroadcastJoinThreshold=-1",
            "spark.sql.optimizer.dynamicPartitionPruning.reuseBroadcastOnly=false",
            "spark.sql.optimizer.dynamicPartitionPruning.useStats=false");
    SparkPlan plan =
        firstStages(
            table(spark, "gds", "facts")
                .join(table(spark, "gds", "dimension").where("v < 3").select("p"), "p"));
    assertEquals(List.of(GdsScanExec.class, GdsScanExec.class), scans(plan), plan::toString);
    assertTrue(
        Rig.find(GdsScanExec.class, plan)
            .get(0)
            .partitionFilters()
            .toString()
            .contains("dynamicpruningexpression(p"),
        plan::toString);
  }
}
