package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.rapids.GdsScanPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import scala.jdk.javaapi.CollectionConverters;

/** A Spark in which the real RAPIDS plans queries, though with no GPU it cannot run them. */
final class Rig {
  private static final String ON_GPU = "spark.rapids.sql.enabled";

  static final boolean IS_SPARK_4 =
      org.apache.spark.package$.MODULE$.SPARK_VERSION().startsWith("4");

  private Rig() {}

  static SparkSession session(String... settings) {
    SparkSession session =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.plugins", GdsScanPlugin.class.getName())
            .config(
                "spark.sql.extensions",
                "com.nvidia.spark.rapids.SQLExecPlugin,"
                    + System.getProperty("spark.sql.extensions", ""))
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
            .config("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
            .config("spark.rapids.sql.explain", "NONE")
            .config(ON_GPU, false)
            .getOrCreate()
            .newSession();
    SparkSession.setActiveSession(session);
    for (String setting : settings) {
      session
          .conf()
          .set(
              setting.substring(0, setting.indexOf('=')),
              setting.substring(setting.indexOf('=') + 1));
    }
    return session;
  }

  /** Options of a Parquet writer. Spark 3's has no limit on rows, so this has it check its size. */
  static Map<String, String> rowGroupsOf(int rows) {
    return Map.of(
        "parquet.block.size",
        "1",
        "parquet.page.size.row.check.min",
        "" + rows,
        "parquet.page.size.row.check.max",
        "" + rows);
  }

  /** Plans a query anew, with RAPIDS on. */
  static SparkPlan onGpu(Dataset<Row> query) {
    return withRapids(
        query.sparkSession(), () -> query.select("*").queryExecution().executedPlan());
  }

  static <T> T withRapids(SparkSession spark, Supplier<T> body) {
    spark.conf().set(ON_GPU, true);
    try {
      return body.get();
    } finally {
      spark.conf().set(ON_GPU, false);
    }
  }

  /** Looks into subqueries and stages too, but not into what is reused. */
  static <T> List<T> find(Class<T> kind, SparkPlan plan) {
    List<T> found = new ArrayList<>();
    if (kind.isInstance(plan)) {
      found.add(kind.cast(plan));
    }
    if (plan instanceof QueryStageExec stage) {
      found.addAll(find(kind, stage.plan()));
    } else if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      found.addAll(find(kind, adaptive.executedPlan()));
    } else {
      Stream.of(plan.children(), plan.subqueries())
          .flatMap(some -> CollectionConverters.asJava(some).stream())
          .forEach(child -> found.addAll(find(kind, child)));
    }
    return found;
  }

  static List<Path> samples() throws IOException {
    Path folder = Path.of(System.getenv("SLUICE_PARQUET_SAMPLES"));
    assumeTrue(Files.isDirectory(folder), "there are no Parquet samples in " + folder);
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    }
  }
}
