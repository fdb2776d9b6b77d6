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
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record SluiceMetrics(
    Map<String, Long> totals, Map<String, Executor> executors, List<String> warnings)
    implements SparkListenerEvent {
  /** Beyond this many, the executors that reported longest ago live on in the totals alone. */
  public static final int MOST_EXECUTORS = 10_000;

  /** An event that was stored without {@code warnings} has none. */
  public SluiceMetrics {
    warnings = Objects.requireNonNullElse(warnings, List.of());
  }

  /** An event without warnings. */
  public SluiceMetrics(Map<String, Long> totals, Map<String, Executor> executors) {
    this(totals, executors, List.of());
  }

  /**
   * One executor.
   *
   * @param notes its transports, and the first fallback of each kind, in words that may change
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Executor(String host, Map<String, Long> counts, List<String> notes) {}
}
