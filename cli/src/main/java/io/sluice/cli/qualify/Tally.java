package io.sluice.cli.qualify;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.internal.util.Numbers;
import io.sluice.shuffle.internal.entry.ConfEdits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Sums what an event log says of the shuffle. It keeps nothing for each task. */
final class Tally {
  static final Pattern WANTED =
      Pattern.compile(
          "\\{\"Event\" ?: ?\"SparkListener(LogStart|EnvironmentUpdate|ApplicationStart|ApplicationEnd|JobStart|TaskEnd)\"");

  // Stock Spark's CPU time that no metric shows: a little above what Sluice saves of it in
  // bin/sluice bench shuffle, on a 2 GHz Xeon. Records and bytes count on both sides.
  private static final double MILLIS_PER_BLOCK = 0.12;
  private static final double MILLIS_PER_RECORD = 0.0004;
  private static final double MILLIS_PER_BYTE = 0.000002;

  private static final long POOL_STEP = 64L << 20;

  private final List<String> caveats = new ArrayList<>();
  private final SortedMap<Long, Long> blocksBySize = new TreeMap<>();

  /** A query's shuffles are read while it runs, so the pool should hold what one of them writes. */
  private final Map<Integer, String> queryOfStage = new HashMap<>();

  private final Map<List<String>, Long> writtenByQueryAndExecutor = new HashMap<>();
  private String application = "";
  private boolean started;
  private boolean ended;
  private boolean usedSluice;
  private long tasks;
  private double taskMillis;
  private double writeMillis;
  private double waitMillis;
  private double decodeMillis;
  private long bytes;
  private long largestOutput;

  boolean hasStarted() {
    return started;
  }

  void caveat(String text) {
    caveats.add(text);
  }

  void add(JsonNode event) {
    started = true;
    switch (event.path("Event").asText().substring("SparkListener".length())) {
      case "ApplicationStart" -> application = event.path("App Name").asText();
      case "ApplicationEnd" -> ended = true;
      case "EnvironmentUpdate" -> checkManager(event.path("Spark Properties"));
      case "JobStart" -> {
        String query =
            event
                .path("Properties")
                .path("spark.sql.execution.id")
                .asText("job " + event.path("Job ID"));
        event.path("Stage IDs").forEach(stage -> queryOfStage.put(stage.asInt(), query));
      }
      case "TaskEnd" -> addTask(event);
      default -> {}
    }
  }

  private void checkManager(JsonNode settings) {
    String manager = settings.path(ConfEdits.MANAGER_KEY).asText("sort");
    // On Spark 3 the setting goes on naming Spark's manager, which the plugin has replaced.
    usedSluice = manager.startsWith("io.sluice.") || settings.has(ConfEdits.MANAGER_RECORD);
    if (!usedSluice
        && !manager.matches(
            "(?i)(tungsten-)?sort|org\\.apache\\.spark\\.shuffle\\.sort\\.SortShuffleManager")) {
      caveat(
          "It ran with the shuffle manager "
              + manager
              + ", beside which Sluice stays off. The estimate assumes Spark's own.");
    }
  }

  private void addTask(JsonNode event) {
    JsonNode metrics = event.path("Task Metrics");
    JsonNode read = metrics.path("Shuffle Read Metrics");
    JsonNode write = metrics.path("Shuffle Write Metrics");
    long blocks =
        read.path("Remote Blocks Fetched").asLong() + read.path("Local Blocks Fetched").asLong();
    long bytesRead =
        read.path("Remote Bytes Read").asLong() + read.path("Local Bytes Read").asLong();
    long written = write.path("Shuffle Bytes Written").asLong();
    long records =
        read.path("Total Records Read").asLong() + write.path("Shuffle Records Written").asLong();
    double running = metrics.path("Executor Run Time").asDouble();
    double writing = Math.min(running, write.path("Shuffle Write Time").asDouble() / 1e6);
    double waiting = Math.min(running - writing, read.path("Fetch Wait Time").asDouble());
    tasks++;
    taskMillis += running + metrics.path("Executor Deserialize Time").asDouble();
    writeMillis += writing;
    waitMillis += waiting;
    decodeMillis +=
        Math.min(
            running - writing - waiting,
            blocks * MILLIS_PER_BLOCK
                + records * MILLIS_PER_RECORD
                + (bytesRead + written) * MILLIS_PER_BYTE);
    bytes += written;
    largestOutput = Math.max(largestOutput, written);
    if (blocks > 0) {
      blocksBySize.merge(sizeClass(bytesRead / blocks), blocks, Long::sum);
    }
    if (written > 0) {
      String query = queryOfStage.getOrDefault(event.path("Stage ID").asInt(), "");
      writtenByQueryAndExecutor.merge(
          List.of(query, event.path("Task Info").path("Executor ID").asText()), written, Long::sum);
    }
  }

  /** The next power of four above a size, from 1 KiB. */
  private static long sizeClass(long size) {
    long bound = 1024;
    while (bound <= size) {
      bound *= 4;
    }
    return bound;
  }

  Verdict verdict() {
    if (!ended) {
      caveat("The log has no end: the application is still running, or was killed.");
    }
    // An output above half the pool is left out of it, and one that would wrap leaves a gap.
    long needed =
        Math.max(
            2 * largestOutput,
            largestOutput
                + writtenByQueryAndExecutor.values().stream()
                    .mapToLong(Long::longValue)
                    .max()
                    .orElse(0));
    return new Verdict(
        application,
        usedSluice,
        tasks,
        taskMillis / 1000,
        writeMillis / 1000,
        waitMillis / 1000,
        decodeMillis / 1000,
        bytes,
        blocksBySize,
        Numbers.ceilDiv(needed, POOL_STEP) * POOL_STEP,
        caveats);
  }
}
