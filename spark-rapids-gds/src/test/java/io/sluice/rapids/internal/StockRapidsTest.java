package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.gds.internal.parquet.DeclinedException;
import io.sluice.rapids.GdsScanPlugin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a GPU: the same queries with the scan and with stock RAPIDS. */
@Tag("gpu")
class StockRapidsTest {
  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[4]")
            .config("spark.plugins", "com.nvidia.spark.SQLPlugin," + GdsScanPlugin.class.getName())
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.session.timeZone", "UTC")
            .getOrCreate();
  }

  /** The rows, or the kind of failure. */
  private static List<String> outcome(Dataset<Row> query) {
    try {
      return query.collectAsList().stream().map(Row::json).sorted().toList();
    } catch (Exception e) {
      return List.of(e.getClass().getName());
    }
  }

  /** Returns how many splits the scan read. */
  private static long compare(Supplier<Dataset<Row>> query) {
    spark.conf().set("fs.gds.mounts", "");
    List<String> expected = outcome(query.get());
    spark.conf().set("fs.gds.mounts", "/");
    Dataset<Row> ours = query.get();
    Assertions.assertIterableEquals(expected, outcome(ours));
    long splits = 0;
    for (GdsScanExec scan : Rig.find(GdsScanExec.class, ours.queryExecution().executedPlan())) {
      // A fallback would hide a fault behind RAPIDS's own right answer.
      assertEquals(
          0,
          scan.metrics().apply(ScanMetrics.declined(DeclinedException.Reason.FAILED)).value(),
          "see the log for the failure");
      splits += scan.metrics().apply(ScanMetrics.SPLITS_READ).value();
    }
    return splits;
  }

  @Test
  void theSamples() throws IOException {
    long splits = 0;
    for (Path sample : Rig.samples()) {
      splits += compare(() -> spark.read().parquet(sample.toString()));
    }
    assertTrue(splits > 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CORRECTED", "LEGACY"})
  void smallFilesWithOldDatesInt96AndNarrowTypes(String mode) {
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", mode);
    spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", mode);
    String table = folder.resolve(mode).toString();
    spark
        .range(0, 3000, 1, 5)
        .selectExpr(
            "int(id) as i",
            "cast(id as decimal(9, 2)) as n",
            "date_add(date'1500-01-01', int(id * 50)) as d",
            "timestamp_seconds(id * -5000000) as t",
            "int(id % 7) as p")
        .write()
        .partitionBy("p")
        .parquet(table);
    assertEquals(
        35,
        compare(
            () ->
                spark
                    .read()
                    .schema("i long, n decimal(20, 4), d date, t timestamp, p int")
                    .parquet(table)));
  }

  @ParameterizedTest
  @CsvSource({"256m, 1g, false", "64k, 32k, false", "64k, 1g, true"})
  void tpcdsTables(String batch, String output, boolean shortOfMemory) {
    Path tables = folder.resolve(batch + output);
    spark.conf().set("spark.rapids.sql.test.injectRetryOOM", false);
    List<Path> written = TpcdsTables.write(spark, tables);
    spark
        .read()
        .parquet(tables + "/item")
        .write()
        .partitionBy("i_category")
        .parquet(tables + "/partitioned");
    spark.conf().set("fs.gds.scan.batch.size", batch);
    spark.conf().set("spark.rapids.sql.batchSizeBytes", output);
    spark.conf().set("spark.rapids.sql.test.injectRetryOOM", shortOfMemory);
    for (Path table : written) {
      assertTrue(compare(() -> spark.read().parquet(table.toString())) > 0, table::toString);
    }
    assertTrue(
        compare(
                () ->
                    spark
                        .read()
                        .schema("I_ITEM_SK long, absent string, i_category string")
                        .parquet(tables + "/partitioned")
                        .where("i_item_sk > 9000"))
            > 0);
    assertTrue(
        compare(
                () ->
                    spark
                        .read()
                        .parquet(tables + "/store_sales")
                        .join(
                            spark.read().parquet(tables + "/partitioned"),
                            org.apache.spark.sql.functions.expr("ss_item_sk = i_item_sk"))
                        .groupBy("i_category")
                        .sum("ss_net_paid"))
            > 0);
  }
}
