package io.sluice.cli.logs;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * The metrics of a task, or the sums of several.
 *
 * @param records those read from the shuffle, and those written to it
 */
public record Work(
    long tasks,
    double taskMillis,
    double writeMillis,
    double waitMillis,
    long blocks,
    long records,
    long bytesRead,
    long bytesWritten) {
  public static final Work NONE = new Work(0, 0, 0, 0, 0, 0, 0, 0);

  static Work of(JsonNode metrics) {
    JsonNode read = metrics.path("Shuffle Read Metrics");
    JsonNode write = metrics.path("Shuffle Write Metrics");
    double running = metrics.path("Executor Run Time").asDouble();
    double writing = Math.min(running, write.path("Shuffle Write Time").asDouble() / 1e6);
    return new Work(
        1,
        running + metrics.path("Executor Deserialize Time").asDouble(),
        writing,
        Math.min(running - writing, read.path("Fetch Wait Time").asDouble()),
        read.path("Remote Blocks Fetched").asLong() + read.path("Local Blocks Fetched").asLong(),
        read.path("Total Records Read").asLong() + write.path("Shuffle Records Written").asLong(),
        read.path("Remote Bytes Read").asLong() + read.path("Local Bytes Read").asLong(),
        write.path("Shuffle Bytes Written").asLong());
  }

  public Work plus(Work more) {
    return new Work(
        tasks + more.tasks,
        taskMillis + more.taskMillis,
        writeMillis + more.writeMillis,
        waitMillis + more.waitMillis,
        blocks + more.blocks,
        records + more.records,
        bytesRead + more.bytesRead,
        bytesWritten + more.bytesWritten);
  }
}
