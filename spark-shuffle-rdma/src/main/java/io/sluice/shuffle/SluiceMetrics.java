package io.sluice.shuffle;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * The event that carries Sluice's counts to listeners and into the event log. Its name and its JSON
 * are stored, so they only ever gain fields. Counts are since the application's start; those of 0
 * are left out.
 *
 * @param totals of the whole application, by metric name
 * @param executors by id: those whose counts changed since the event before
 * @param warnings where Sluice has stood aside so far, and why, in words that may change
 * @param shuffles by id: those whose counts changed since the event before
 * @param flows between the executors; empty if there has been none since the event before
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record SluiceMetrics(
    Map<String, Long> totals,
    Map<String, Executor> executors,
    List<String> warnings,
    Map<Integer, Shuffle> shuffles,
    List<Flow> flows)
    implements SparkListenerEvent {
  /** Beyond this many, the executors that reported longest ago live on in the totals alone. */
  public static final int MOST_EXECUTORS = 10_000;

  /** An event that was stored without the later fields has them empty. */
  public SluiceMetrics {
    warnings = Objects.requireNonNullElse(warnings, List.of());
    shuffles = Objects.requireNonNullElse(shuffles, Map.of());
    flows = Objects.requireNonNullElse(flows, List.of());
  }

  /**
   * One executor.
   *
   * @param notes its transports, and the first fallback of each kind, in words that may change
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Executor(String host, Map<String, Long> counts, List<String> notes) {}

  /** One shuffle, with its counts by metric name. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Shuffle(Side writing, Side reading, Map<String, Long> counts) {}

  /**
   * The writing or the reading of a shuffle.
   *
   * @param stages the ids of the first 20 that took part
   * @param ways which writers or readers ran, and why, in words that may change
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Side(List<Integer> stages, List<String> ways) {}

  /**
   * What one executor has read from another by Sluice's transports. An empty id stands for all
   * executors that no flow names.
   *
   * @param readMicros the summed latency of the reads
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Flow(String reader, String owner, long bytes, long reads, long readMicros) {}
}
