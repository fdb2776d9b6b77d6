package io.sluice.cli.qualify;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sluice.cli.report.Table;
import io.sluice.internal.util.Sizes;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.StringJoiner;

/**
 * What an event log says of an application's shuffle.
 *
 * @param decodeSeconds an estimate of the work for blocks and records that Spark counts as
 *     computing
 * @param blocksBelowBytes how many blocks were read by tasks whose mean block was below each size
 * @param poolBytes what an executor needs for no query to overwrite its own outputs
 */
record Verdict(
    String application,
    boolean usedSluice,
    long tasks,
    double taskSeconds,
    double writeSeconds,
    double fetchWaitSeconds,
    double decodeSeconds,
    long shuffleBytes,
    SortedMap<Long, Long> blocksBelowBytes,
    long poolBytes,
    List<String> caveats) {

  private static final double WORTHWHILE = 0.1;
  private static final long LARGEST_ADVICE = 8L << 30;

  /** The share of task time that would go if the shuffle cost nothing. */
  @JsonProperty
  double mostSaved() {
    return share(writeSeconds + fetchWaitSeconds + decodeSeconds);
  }

  @JsonProperty
  boolean wouldHelp() {
    return !usedSluice && mostSaved() >= WORTHWHILE;
  }

  private double share(double seconds) {
    return taskSeconds == 0 ? 0 : seconds / taskSeconds;
  }

  String asText() {
    StringJoiner text = new StringJoiner("\n");
    text.add(
        String.format(
            Locale.ROOT,
            "%s: %,d tasks, which took %,.1f s and wrote %s to the shuffle.%n",
            application.replaceAll("\\p{Cntrl}", "?"),
            tasks,
            taskSeconds,
            Sizes.format(shuffleBytes)));
    Table times = new Table(List.of("task time in the shuffle", "seconds", "share"));
    times.add(row("writing", writeSeconds));
    times.add(row("waiting for blocks", fetchWaitSeconds));
    times.add(row("blocks and records (estimated)", decodeSeconds));
    text.add(times.asText());
    if (!blocksBelowBytes.isEmpty()) {
      Table sizes = new Table(List.of("a task's mean block", "blocks"));
      blocksBelowBytes.forEach(
          (bound, blocks) ->
              sizes.add(
                  List.of(
                      "below " + Sizes.format(bound), String.format(Locale.ROOT, "%,d", blocks))));
      text.add(sizes.asText());
    }
    caveats.forEach(text::add);
    return text.add(conclusion()).toString();
  }

  private List<String> row(String name, double seconds) {
    return List.of(
        name,
        String.format(Locale.ROOT, "%,.1f", seconds),
        String.format(Locale.ROOT, "%.0f%%", 100 * share(seconds)));
  }

  private String conclusion() {
    if (usedSluice) {
      return "This application already ran with Sluice, so there is no saving to estimate.\n"
          + pool();
    }
    if (!wouldHelp()) {
      return String.format(
          Locale.ROOT,
          "Sluice would not help this application noticeably: it could save %.0f%% of its task time at most.",
          100 * mostSaved());
    }
    return String.format(
        Locale.ROOT,
        "Sluice could save at most about %.0f%% of the task time: what would go if the shuffle cost nothing. Expect less.%n%s",
        100 * mostSaved(),
        pool());
  }

  private String pool() {
    return poolBytes <= LARGEST_ADVICE
        ? "Pool size: spark.shuffle.rdma.pool.size="
            + (poolBytes >> 20)
            + "m holds all that an executor writes for one query."
        : "Pool size: spark.shuffle.rdma.pool.size=8g, or more if memory is spare. It would take "
            + Sizes.format(poolBytes)
            + " to hold all that an executor writes for one query; the rest is read from files.";
  }
}
