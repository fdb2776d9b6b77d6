package io.sluice.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Runs one job with stock Spark and with Sluice, and compares. Arguments: the checkout, the Spark
 * home, and the shape. The {@code tiny} shape runs Sluice's side in the soft-RDMA guest.
 */
public final class Demo {
  private static final int WARM_UPS = 2;
  private static final int TIMED_ROUNDS = 5;

  private final Path root;
  private final Path sparkHome;
  private final Shape shape;
  private final Path logs;

  private Demo(Path root, Path sparkHome, Shape shape) {
    this.root = root;
    this.sparkHome = sparkHome;
    this.shape = shape;
    // The guest can write only to this folder, so the Spark home, where workers write, is in it.
    this.logs = requireNonNull(sparkHome.getParent());
  }

  public static void main(String[] arguments) throws InterruptedException {
    try {
      Shape shape = Shape.valueOf(arguments[2].toUpperCase(Locale.ROOT));
      Demo demo = new Demo(Path.of(arguments[0]), Path.of(arguments[1]), shape);
      System.out.println("\nTwo executors of one core; " + shape.describe() + ".");
      if (shape == Shape.TINY) {
        demo.runInGuest();
      } else {
        demo.runOnHost();
      }
    } catch (IOException e) {
      System.err.println("sluice: " + e.getMessage());
      System.exit(1);
    }
  }

  private void runOnHost() throws IOException, InterruptedException {
    System.out.println(
        "Both applications stay up and take turns, so that noise meets both alike.\n");
    int rounds = WARM_UPS + TIMED_ROUNDS;
    Arm stock = new Arm("stock Spark", submit(4096, List.of(), rounds), logs);
    // By default neighbours prefer shm, and the demo's executors are always neighbours.
    Arm sluice = new Arm("Sluice", submit(4096, sluiceOver("verbs,shm,netty"), rounds), logs);
    double[] stockTimes = new double[rounds];
    double[] sluiceTimes = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      System.out.print(round < WARM_UPS ? "warm-up" : "timed  ");
      stockTimes[round] = stock.round();
      sluiceTimes[round] = sluice.round();
      System.out.println();
    }
    compare(stock, sluice);
    System.out.printf(
        Locale.ROOT,
        "Median: stock Spark %.2f s, Sluice %.2f s. Speed-up: %.2fx.%n",
        median(stockTimes),
        median(sluiceTimes),
        median(stockTimes) / median(sluiceTimes));
  }

  private static double median(double[] rounds) {
    return Arrays.stream(rounds).skip(WARM_UPS).sorted().toArray()[TIMED_ROUNDS / 2];
  }

  private void runInGuest() throws IOException, InterruptedException {
    System.out.println(
        """
        Sluice runs on kernel verbs under QEMU, which takes minutes. Stock Spark runs on
        this host, to check the answer, so the times cannot be compared.
        """);
    List<String> options = new ArrayList<>(sluiceOver("verbs"));
    options.addAll(List.of("--properties-file", root + "/integration-tests/guest/spark.conf"));
    for (String side : List.of("driver", "executor")) {
      // The archive of Spark's classes applies only if the class path starts with Spark's jars.
      options.addAll(
          List.of(
              "--conf",
              "spark.%s.extraClassPath=%s/jars/*".formatted(side, sparkHome),
              "--conf",
              "spark.%s.defaultJavaOptions=\"-XX:SharedArchiveFile=%s/classes.jsa\""
                  .formatted(side, sparkHome)));
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                root + "/integration-tests/guest/rdma-vm",
                "--mem",
                "4096",
                "--timeout",
                "1800",
                "--"));

    command.addAll(submit(1024, options, 1));
    Arm sluice = new Arm("Sluice", command, logs);
    Arm stock = new Arm("stock Spark", submit(1024, List.of(), 1), logs);
    double _ = stock.round();
    double _ = sluice.round();
    System.out.println();
    compare(stock, sluice);
  }

  private static void compare(Arm stock, Arm sluice) throws IOException, InterruptedException {
    Set<String> expected = stock.finish();
    Set<String> actual = sluice.finish();
    if (expected.size() != 1 || !expected.equals(actual)) {
      throw new IOException("The answers differ. Stock Spark: " + expected + ". Sluice: " + actual);
    }
    System.out.println("\nThe answers agree.\nBytes by transport: " + sluice.traffic() + ".");
  }

  private List<String> sluiceOver(String transports) {
    return List.of(
        "--jars",
        root.resolve("spark-shuffle-rdma/target/sluice-shuffle.jar").toUri().toString(),
        "--conf",
        "spark.plugins=io.sluice.shuffle.RdmaShufflePlugin",
        "--conf",
        "spark.shuffle.rdma.transports=" + transports);
  }

  private List<String> submit(int executorMiB, List<String> options, int rounds) {
    List<String> command = new ArrayList<>();
    command.add(sparkHome.resolve("bin/spark-submit").toString());
    command.addAll(List.of("--master", "local-cluster[2,1," + executorMiB + "]"));
    command.addAll(List.of("--conf", "spark.executor.memory=" + executorMiB + "m"));
    command.addAll(List.of("--conf", "spark.ui.enabled=false"));
    command.addAll(List.of("--conf", "spark.scheduler.minRegisteredResourcesRatio=1"));
    command.addAll(List.of("--conf", "spark.cores.max=2"));
    command.addAll(options);
    command.addAll(List.of("--class", DemoJob.class.getName()));
    command.add(root.resolve("cli/target/sluice-cli.jar").toUri().toString());
    command.addAll(List.of(shape.name(), String.valueOf(rounds)));
    return command;
  }
}
