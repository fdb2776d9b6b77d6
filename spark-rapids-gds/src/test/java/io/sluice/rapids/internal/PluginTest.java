package io.sluice.rapids.internal;

import static io.sluice.rapids.internal.Submit.OURS;
import static io.sluice.rapids.internal.Submit.OUR_JAR;
import static io.sluice.rapids.internal.Submit.RAPIDS;
import static io.sluice.rapids.internal.Submit.RAPIDS_JAR;
import static io.sluice.rapids.internal.Submit.SHUFFLE;
import static io.sluice.rapids.internal.Submit.SHUFFLE_JAR;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plugin as a user switches it on, each time through spark-submit. */
class PluginTest {
  private static final String PLANNING_ONLY =
      "spark.sql.extensions=com.nvidia.spark.rapids.SQLExecPlugin";

  @TempDir Path folder;

  /** Writes and reads a table on gds://, and prints how things stand. */
  public static final class DecodeJob {
    public static void main(String[] arguments) {
      SparkSession spark =
          SparkSession.builder()
              .config("spark.rapids.sql.enabled", false)
              .config("spark.sql.adaptive.enabled", false)
              .getOrCreate();
      spark.range(100).repartition(2).write().parquet(arguments[0]);
      System.out.println("rows: " + spark.read().parquet(arguments[0]).count());
      System.out.println("manager: " + SparkEnv.get().shuffleManager().getClass().getName());
      System.out.println("extensions: " + spark.conf().get("spark.sql.extensions", ""));
      Dataset<Row> table = spark.read().parquet(arguments[0]);
      spark.conf().set("spark.rapids.sql.enabled", true);
      table.where("id > 0").explain();
      spark.stop();
    }
  }

  private String submit(List<String> jars, List<String> plugins, String... settings)
      throws Exception {
    String output =
        new Submit("local[1]", jars, plugins, List.of(settings))
            .run(folder, DecodeJob.class, "gds://" + folder + "/table");
    assertHas("rows: 100", output);
    return output;
  }

  private static void assertHas(String text, String output) {
    assertTrue(output.contains(text), () -> text + " is not in:\n" + output);
  }

  @ParameterizedTest
  @CsvSource({
    "true, '', io.sluice.shuffle.RdmaShuffleManager",
    "false, '', com.nvidia.spark.rapids.spark420.RapidsShuffleManager",
    "false, io.sluice.shuffle.RdmaShuffleManager, io.sluice.shuffle.RdmaShuffleManager"
  })
  void itWorksBesideTheShuffleInEitherOrder(boolean oursFirst, String named, String manager)
      throws Exception {
    List<String> plugins = List.of(SHUFFLE, OURS, RAPIDS);
    String output =
        submit(
            List.of(RAPIDS_JAR, OUR_JAR, SHUFFLE_JAR),
            oursFirst ? plugins : List.of(RAPIDS, OURS, SHUFFLE),
            "spark.rapids.sql.mode=explainOnly",
            named.isEmpty() ? "spark.a=b" : "spark.shuffle.manager=" + named);
    assertHas("manager: " + manager, output);
    assertHas(
        "extensions: io.sluice.rapids.internal.ScanExtension,com.nvidia.spark.rapids.SQLExecPlugin",
        output);
  }

  @Test
  void rapidsMayBeOnSparksOwnClassPath() throws Exception {
    assertHas(
        "via Sluice",
        submit(
            List.of(OUR_JAR),
            List.of(OURS),
            PLANNING_ONLY,
            "spark.driver.extraClassPath=" + RAPIDS_JAR));
  }

  @Test
  void weMayNotAndSaySo() throws Exception {
    String output =
        submit(
            List.of(RAPIDS_JAR),
            List.of(OURS),
            PLANNING_ONLY,
            "spark.driver.extraClassPath=" + OUR_JAR);
    assertHas("Pass sluice-rapids.jar with --jars", output);
    assertFalse(output.contains("via Sluice"));
  }

  @Test
  void anotherRapidsSwitchesTheScanOff() throws Exception {
    Files.writeString(folder.resolve("rapids4spark-version-info.properties"), "version=26.10.0");
    String output =
        submit(
            List.of(RAPIDS_JAR, OUR_JAR),
            List.of(OURS),
            PLANNING_ONLY,
            "spark.driver.extraClassPath=" + folder);
    assertHas("WARN GdsScanPlugin: Sluice's scan is off", output);
    assertHas("found RAPIDS 26.10.0", output);
    assertHas("GpuFileGpuScan", output);
    assertFalse(output.contains("via Sluice"));
  }
}
