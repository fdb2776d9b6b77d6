package io.sluice.benchmarks.spark;

import io.sluice.benchmarks.job.TpcdsData;
import io.sluice.benchmarks.job.TpcdsQueries;
import io.sluice.cli.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/sluice bench tpcds}. */
@Command(
    name = "tpcds",
    description = "Time TPC-DS queries under stock Spark, tuned Spark and Sluice.",
    footer = "bin/sluice bench tpcds --queries heavy --as-cluster")
public final class TpcdsBench extends SparkBench {
  /** What a small scale lacks of a large one: joins too large to broadcast, and full partitions. */
  private static final Map<String, String> AS_ON_A_CLUSTER =
      Map.of(
          "spark.sql.autoBroadcastJoinThreshold", "-1",
          "spark.sql.adaptive.coalescePartitions.enabled", "false",
          "spark.sql.shuffle.partitions", "200");

  private static final Map<String, String> FOR_A_SLOW_LINK =
      Map.of("spark.shuffle.compress", "true", "spark.io.compression.codec", "zstd");

  @Option(
      names = "--queries",
      paramLabel = "LIST",
      description = "all (the default), heavy, or numbers such as 3,14a")
  private List<String> queries = List.of("all");

  @Option(
      names = "--as-cluster",
      description = "plan as a large scale does: no broadcast joins, and 200 partitions")
  private boolean asCluster;

  @Option(
      names = "--data",
      paramLabel = "URI",
      description = "where the tables are, or are to be generated")
  private Optional<String> place = Optional.empty();

  TpcdsBench() {
    super("tpcds", 1);
  }

  @Override
  String title(String scale) {
    return "TPC-DS at scale " + scale + (asCluster ? ", shaped as on a cluster" : "");
  }

  @Override
  List<String> works() throws UsageException {
    return chosen(
        "--queries",
        words(queries).map(TpcdsBench::named).flatMap(List::stream),
        TpcdsQueries.ALL,
        "q1 to q99, heavy and all");
  }

  /** Takes 14, q14 and q14a alike; the first two stand for both parts. */
  private static List<String> named(String word) {
    String name = word.matches("\\d.*") ? "q" + word : word;
    return switch (name) {
      case "heavy" -> TpcdsQueries.SHUFFLE_HEAVY;
      case "all" -> TpcdsQueries.ALL;
      default ->
          TpcdsQueries.ALL.contains(name + "a") ? List.of(name + "a", name + "b") : List.of(name);
    };
  }

  @Override
  Testbed testbedFor(String work, Testbed testbed) {
    return testbed
        .withDefaults(asCluster ? AS_ON_A_CLUSTER : Map.of())
        .withTuning(rate.isPresent() ? FOR_A_SLOW_LINK : Map.of());
  }

  @Override
  String data(Testbed testbed) throws UsageException {
    if (place.isEmpty() && !testbed.isPrivate()) {
      throw new UsageException("on a cluster, give --data a place that every executor can reach");
    }
    String typed = place.orElse("sluice-bench/data");
    return typed.matches("(?s)[A-Za-z][\\w+.-]*:/.*")
        ? typed
        : "file:" + Path.of(typed).toAbsolutePath();
  }

  @Override
  void prepare(String data, Contest.Starter starter) throws IOException {
    System.out.println("Looking for the tables in " + data);
    try (Application application = starter.start(Arm.STOCK)) {
      for (int i = 0; i < TpcdsData.TABLES.size(); i++) {
        String table = TpcdsData.TABLES.get(i).getName();
        if (application.generate(table)) {
          System.out.printf(
              Locale.ROOT, "[%d/%d] generated %s%n", i + 1, TpcdsData.TABLES.size(), table);
        }
      }
    }
  }
}
