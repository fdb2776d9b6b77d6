package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a job of these tests through spark-submit. */
record Submit(String master, List<String> jars, List<String> plugins, List<String> settings) {
  static final String OURS = "io.sluice.rapids.GdsScanPlugin";
  static final String SHUFFLE = "io.sluice.shuffle.RdmaShufflePlugin";
  static final String RAPIDS = "com.nvidia.spark.SQLPlugin";

  private static final String ROOT = System.getenv("SLUICE_ROOT");
  static final String OUR_JAR = ROOT + "/spark-rapids-gds/target/sluice-rapids.jar";
  static final String RAPIDS_JAR = ROOT + "/spark-rapids-gds/target/rapids/rapids.jar";
  static final String SHUFFLE_JAR = ROOT + "/spark-shuffle-rdma/target/sluice-shuffle.jar";

  private static final String QUICK = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  /** Returns its output, if it succeeds. */
  String run(Path folder, Class<?> job, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getenv("SPARK_HOME") + "/bin/spark-submit",
                "--master",
                master,
                "--jars",
                String.join(",", jars),
                "--driver-java-options",
                QUICK,
                "--conf",
                "spark.executor.extraJavaOptions=" + QUICK,
                "--conf",
                "spark.plugins=" + String.join(",", plugins),
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.shuffle.rdma.pool.size=8m"));
    settings.forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.addAll(
        List.of(
            "--class", job.getName(), ROOT + "/spark-rapids-gds/target/sluice-rapids-tests.jar"));
    command.addAll(List.of(arguments));
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      boolean ended = process.waitFor(5, TimeUnit.MINUTES);
      String output = Files.readString(log);
      assertTrue(ended && process.exitValue() == 0, output);
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
