package io.sluice.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs one job with stock Spark and with Sluice, and compares. Arguments: the checkout, the Spark
 * home, and the shape. The {@code tiny} shape runs Sluice's side in the soft-RDMA guest.
 */
public final class Demo {
  private static final int WARM_UPS = 2;
  private static final int TIMED_ROUNDS = 3;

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
    System.out.println("Warm-up rounds are in brackets.\n");
    int rounds = WARM_UPS + TIMED_ROUNDS;
    // By default neighbours prefer shm, and the demo's executors are always neighbours.
    List<String> sluice = sluiceOver("verbs,shm,netty");
    Arm.Result stock = arm("stock Spark", submit(4096, List.of(), rounds), WARM_UPS).run();
    Arm.Result ours = arm("Sluice", submit(4096, sluice, rounds), WARM_UPS).run();
    compare(stock, ours);
    System.out.printf(
        Locale.ROOT,
        "Median: stock Spark %.2f s, Sluice %.2f s. Speed-up: %.2fx.%n",
        stock.medianSeconds(),
        ours.medianSeconds(),
        stock.medianSeconds() / ours.medianSeconds());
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
    compare(
        arm("stock Spark", submit(1024, List.of(), 1), 0).run(), arm("Sluice", command, 0).run());
  }

  private void compare(Arm.Result stock, Arm.Result ours) throws IOException {
    if (stock.answers().size() != 1 || !stock.answers().equals(ours.answers())) {
      throw new IOException(
          "The answers differ. Stock Spark: " + stock.answers() + ". Sluice: " + ours.answers());
    }
    String traffic =
        ours.traffic().orElseThrow(() -> new IOException("Sluice did not start. See " + logs));
    System.out.println("\nThe answers agree.\nBytes by transport: " + traffic + ".");
  }

  private Arm arm(String name, List<String> command, int warmUps) {
    String file = name.toLowerCase(Locale.ROOT).replace(' ', '-') + ".log";
    return new Arm(name, command, warmUps, logs.resolve(file));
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
