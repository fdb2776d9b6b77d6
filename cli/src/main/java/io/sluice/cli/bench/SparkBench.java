package io.sluice.cli.bench;

import com.google.common.hash.Hashing;
import io.sluice.cli.Command;
import io.sluice.cli.bench.job.Shape;
import io.sluice.cli.bench.job.TpcdsData;
import io.sluice.cli.bench.job.TpcdsQueries;
import io.sluice.shuffle.internal.spark.config.Settings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.serializer.KryoSerializer;

/** {@code bin/sluice bench shuffle} and {@code bench tpcds}. */
public final class SparkBench {
  /** What a small scale lacks of a large one: joins too large to broadcast, and full partitions. */
  private static final Map<String, String> AS_ON_A_CLUSTER =
      Map.of(
          "spark.sql.autoBroadcastJoinThreshold", "-1",
          "spark.sql.adaptive.coalescePartitions.enabled", "false",
          "spark.sql.shuffle.partitions", "200");

  /** Ten times the default pool would need more disk than a benchmark may assume. */
  private static final Map<String, String> SMALL_POOL = Map.of(Settings.POOL_SIZE_KEY, "64m");

  /** Java's serializer writes a few bytes at a time, and only a codec buffers them. */
  private static final Map<String, String> COMPRESSED = Map.of("spark.shuffle.compress", "true");

  private static final Map<String, String> FOR_A_SLOW_LINK =
      Map.of("spark.shuffle.compress", "true", "spark.io.compression.codec", "zstd");

  private static final double LARGEST_SCALE = 100_000;

  private final boolean tpcds;
  private final CommandLine line;
  private final Optional<TestHosts> hosts;
  private final Cluster cluster;
  private final double scale;
  private final String data;
  private final int warmUps;

  private SparkBench(boolean tpcds, CommandLine line) throws ParseException {
    Command.refuseOperands(line);
    this.tpcds = tpcds;
    this.line = line;
    this.hosts = TestHosts.of(line);
    this.cluster =
        new Cluster(
                hosts
                    .map(TestHosts::master)
                    .orElse(line.getOptionValue("master", Cluster.DEFAULT_MASTER).strip()),
                Command.settings(line, "conf"),
                Command.settings(line, "tuned-conf"))
            .withDefaults(line.hasOption("as-cluster") ? AS_ON_A_CLUSTER : Map.of())
            .withDefaults(hosts.map(TestHosts::settings).orElse(Map.of()))
            .withTuning(tpcds && line.hasOption("rate") ? FOR_A_SLOW_LINK : Map.of());
    this.scale = NumberUtils.toDouble(line.getOptionValue("scale", "1"), 0);
    if (!(scale >= 0.01 && scale <= LARGEST_SCALE)) {
      throw new ParseException(
          "--scale is '" + line.getOptionValue("scale") + "'; give a number from 0.01 to 100000");
    }
    this.data = tpcds ? dataUri() : "-";
    this.warmUps = Command.count(line, "warm-ups", 0, tpcds ? 1 : 2);
  }

  public static void main(String[] arguments) {
    boolean tpcds = arguments[0].equals("tpcds");
    Command.run(
        "bench " + arguments[0],
        Arrays.copyOfRange(arguments, 1, arguments.length),
        line -> new SparkBench(tpcds, line).run());
  }

  private String dataUri() throws ParseException {
    if (!line.hasOption("data") && !cluster.isPrivate()) {
      throw new ParseException("on a cluster, give --data a place that every executor can reach");
    }
    String typed = line.getOptionValue("data", "sluice-bench/data");
    return typed.matches("(?s)[A-Za-z][\\w+.-]*:/.*")
        ? typed
        : "file:" + Path.of(typed).toAbsolutePath();
  }

  private int run() throws IOException, ParseException, InterruptedException {
    Results planned = plan();
    try (Output output = new Output(line, tpcds ? "tpcds" : "shuffle")) {
      Results results = resumeOr(planned, output);
      Path memoryFolder = Path.of("/dev/shm", "sluice-bench-" + UUID.randomUUID());
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(memoryFolder.toFile())));
      if (tpcds && results.runs().isEmpty()) {
        generate(starter(cluster, memoryFolder, output));
      }
      Contest contest = new Contest(results, output, warmUps);
      Map<Cluster, List<String>> groups =
          results.works().stream()
              .collect(
                  Collectors.groupingBy(this::clusterFor, LinkedHashMap::new, Collectors.toList()));
      for (Map.Entry<Cluster, List<String>> group : groups.entrySet()) {
        Contest.Starter starter = starter(group.getKey(), memoryFolder, output);
        if (cluster.isPrivate()) {
          contest.sideBySide(group.getValue(), starter);
        } else {
          contest.oneAtATime(group.getValue(), starter);
        }
      }
      SparkReport report = new SparkReport(results);
      System.out.print("\nThe answers agree.\n\n" + report.times().asText());
      output.publish(report.html());
    }
    return 0;
  }

  private Cluster clusterFor(String work) {
    if (Shape.named(work).filter(Shape::usesKryo).isPresent()) {
      return cluster.withDefaults(Map.of("spark.serializer", KryoSerializer.class.getName()));
    }
    if (Shape.named(work).filter(Shape::usesJavasSerializer).isPresent()) {
      return cluster.withTuning(COMPRESSED);
    }
    return work.equals(Shape.OVERFLOW.toString()) ? cluster.withDefaults(SMALL_POOL) : cluster;
  }

  private Contest.Starter starter(Cluster on, Path memoryFolder, Output output) {
    return arm -> {
      List<String> command = on.command(arm, memoryFolder, List.of(String.valueOf(scale), data));
      return new Application(
          arm, hosts.map(network -> network.around(command)).orElse(command), output.folder());
    };
  }

  private void generate(Contest.Starter starter) throws IOException {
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

  private Results plan() throws ParseException {
    List<String> works = tpcds ? queries() : shapes();
    List<String> armNames =
        chosen(
            "arms",
            Stream.of(Arm.values()).map(Arm::toString).toList(),
            Command.words(line, "arms"));
    List<Arm> arms =
        Stream.of(Arm.values()).filter(arm -> armNames.contains(arm.toString())).toList();
    int rounds = Command.count(line, "rounds", 1, 3);
    String title =
        (tpcds ? "TPC-DS" : "Shuffles")
            + " at scale "
            + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString()
            + (line.hasOption("as-cluster") ? ", shaped as on a cluster" : "");
    String method =
        "On %s, %s. Warm-ups: %d. Timed rounds: %d."
            .formatted(
                cluster.master() + hosts.map(TestHosts::describe).orElse(""),
                cluster.isPrivate() ? "with all arms up and taking turns" : "one arm at a time",
                warmUps,
                rounds);
    String fingerprint =
        Hashing.sha256()
            .hashUnencodedChars(List.of(title, method, cluster, data, works, arms).toString())
            .toString();
    return new Results(
        title,
        fingerprint,
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        method,
        works,
        arms,
        rounds,
        new EnumMap<>(Arm.class),
        new ArrayList<>());
  }

  private static Results resumeOr(Results planned, Output output) throws IOException {
    Optional<Results> interrupted =
        output
            .earlier(Results.class)
            .filter(
                earlier ->
                    planned.fingerprint().equals(earlier.fingerprint()) && !earlier.finished());
    if (interrupted.isEmpty()) {
      output.clear();
      return planned;
    }
    System.out.println("Resuming after " + interrupted.get().runs().size() + " timed runs");
    return interrupted.get();
  }

  private List<String> shapes() throws ParseException {
    List<String> all =
        Stream.of(Shape.values())
            .filter(shape -> shape != Shape.TINY)
            .map(Shape::toString)
            .toList();
    return line.hasOption("shapes")
        ? chosen("shapes", all, Command.words(line, "shapes"))
        : Stream.of(Shape.values()).filter(Shape::runsUnasked).map(Shape::toString).toList();
  }

  /** Takes 14, q14 and q14a alike; the first two stand for both parts. */
  private List<String> queries() throws ParseException {
    List<String> names = new ArrayList<>();
    for (String word : Command.words(line, "queries")) {
      String name = word.matches("\\d.*") ? "q" + word : word;
      if (name.equals("heavy")) {
        names.addAll(TpcdsQueries.SHUFFLE_HEAVY);
      } else if (name.equals("all")) {
        names.addAll(TpcdsQueries.ALL);
      } else {
        names.addAll(
            TpcdsQueries.ALL.contains(name + "a")
                ? List.of(name + "a", name + "b")
                : List.of(name));
      }
    }
    return chosen("queries", TpcdsQueries.ALL, names);
  }

  private List<String> chosen(String option, List<String> all, List<String> names)
      throws ParseException {
    if (!line.hasOption(option)) {
      return all;
    }
    if (names.isEmpty() || !all.containsAll(names)) {
      throw new ParseException(
          "--%s is '%s'; choose among %s"
              .formatted(
                  option,
                  String.join(",", line.getOptionValues(option)),
                  option.equals("queries") ? "q1 to q99, heavy and all" : String.join(", ", all)));
    }
    return names.stream().distinct().toList();
  }
}
