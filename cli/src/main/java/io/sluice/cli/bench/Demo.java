package io.sluice.cli.bench;

import io.sluice.cli.Command;
import io.sluice.cli.SparkSubmit;
import io.sluice.cli.bench.job.Answer;
import io.sluice.cli.bench.job.Measurement;
import io.sluice.cli.bench.job.Shape;
import io.sluice.cli.report.Spread;
import io.sluice.internal.util.Sizes;
import io.sluice.shuffle.internal.compat.Scalas;
import io.sluice.shuffle.internal.spark.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.spark.util.Utils;

/**
 * {@code bin/sluice demo}: one shape with stock Spark and with Sluice. Arguments: the shape, and
 * for {@code tiny} the guest's folder.
 */
public final class Demo {
  private static final int WARM_UPS = 2;
  private static final int TIMED_ROUNDS = 3;

  private final Shape shape;

  /**
   * The guest can write only to the working directory, so the Spark home, where workers write, is
   * in it.
   */
  private final Path logs = Path.of("").toAbsolutePath();

  private Demo(Shape shape) {
    this.shape = shape;
  }

  public static void main(String[] arguments) {
    Command.run(
        "demo",
        arguments,
        unused -> {
          Demo demo = new Demo(Shape.named(arguments[0]).orElseThrow());
          System.out.println("\nTwo executors of one core; " + demo.shape.describe() + ".");
          if (demo.shape == Shape.TINY) {
            demo.runInGuest(Path.of(arguments[1]));
          } else {
            demo.runOnHost();
          }
          return 0;
        });
  }

  private void runOnHost() throws IOException {
    System.out.println(
        "Starting two applications. Both stay up and take turns, so that noise meets both alike.\n");
    // By default neighbours prefer shm, and the demo's executors are always neighbours.
    Cluster cluster =
        new Cluster(
            Cluster.DEFAULT_MASTER, Map.of(Settings.TRANSPORTS_KEY, "verbs,shm,netty"), Map.of());
    List<Measurement> stockRuns = new ArrayList<>();
    List<Measurement> sluiceRuns = new ArrayList<>();
    try (Application stock = new Application(Arm.STOCK, command(cluster, Arm.STOCK), logs);
        Application sluice = new Application(Arm.SLUICE, command(cluster, Arm.SLUICE), logs)) {
      for (int round = 0; round < WARM_UPS + TIMED_ROUNDS; round++) {
        System.out.printf(
            Locale.ROOT,
            "%d of %d, %-7s",
            round + 1,
            WARM_UPS + TIMED_ROUNDS,
            round < WARM_UPS ? "warm-up" : "timed");
        stockRuns.add(turn("stock Spark", stock));
        sluiceRuns.add(turn("Sluice", sluice));
        System.out.println();
      }
    }
    compare(stockRuns, sluiceRuns);
    System.out.printf(
        Locale.ROOT,
        "Median: stock Spark %.2f s, Sluice %.2f s. Speed-up: %.2fx.%n",
        median(stockRuns),
        median(sluiceRuns),
        median(stockRuns) / median(sluiceRuns));
  }

  private Measurement turn(String name, Application application) throws IOException {
    System.out.print("   " + name);
    Measurement run = application.run(shape.toString());
    System.out.printf(Locale.ROOT, " %5.1f s", run.seconds());
    return run;
  }

  private static double median(List<Measurement> runs) {
    return Spread.of(runs.stream().skip(WARM_UPS).mapToDouble(Measurement::seconds).toArray())
        .median();
  }

  private void runInGuest(Path guest) throws IOException {
    System.out.println(
        """
        Sluice runs on kernel verbs under QEMU, which takes minutes. Stock Spark runs on this
        host, to check the answer, so the times cannot be compared.
        """);
    Map<String, String> settings =
        new TreeMap<>(Scalas.asJava(Utils.getPropertiesFromFile(guest + "/spark.conf")));
    settings.put(Settings.TRANSPORTS_KEY, "verbs");
    for (String side : List.of("driver", "executor")) {
      // The archive of Spark's classes applies only if the class path starts with Spark's jars.
      settings.put("spark." + side + ".extraClassPath", SparkSubmit.home() + "/jars/*");
      settings.put(
          "spark." + side + ".defaultJavaOptions",
          "\"-XX:SharedArchiveFile=" + SparkSubmit.home() + "/classes.jsa\"");
    }
    Cluster cluster = new Cluster("local-cluster[2,1,1024]", settings, Map.of());
    Measurement expected;
    try (Application stock = new Application(Arm.STOCK, command(cluster, Arm.STOCK), logs)) {
      expected = stock.run(shape.toString());
    }
    List<String> command =
        new ArrayList<>(List.of(guest + "/rdma-vm", "--mem", "4096", "--timeout", "1800", "--"));
    command.addAll(command(cluster, Arm.SLUICE));
    command.add(shape.toString()); // The guest has no standard input.
    try (Application sluice = new Application(Arm.SLUICE, command, logs)) {
      compare(List.of(expected), List.of(sluice.result(shape.toString())));
    }
  }

  private List<String> command(Cluster cluster, Arm arm) throws IOException {
    return cluster.command(arm, logs, List.of("1", "-"));
  }

  private static void compare(List<Measurement> stock, List<Measurement> sluice)
      throws IOException {
    Answer expected = stock.get(0).answer();
    for (Measurement run : sluice) {
      if (!expected.agreesWith(run.answer())) {
        throw new IOException(
            "The answers differ. Stock Spark: " + expected + ". Sluice: " + run.answer());
      }
    }
    StringJoiner bytes = new StringJoiner(", ");
    sluice
        .get(sluice.size() - 1)
        .bytes()
        .forEach((transport, count) -> bytes.add(transport + " " + Sizes.format(count)));
    System.out.println(
        "\nThe answers agree.\nBytes by transport: " + bytes + ", in the last round.");
  }
}
