package io.sluice.shuffle.internal.spark.read;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import org.apache.spark.shuffle.ShuffleReadMetricsReporter;

/**
 * Reports a reader's waits. Spark counts whole milliseconds, and most of these waits are shorter.
 */
final class WaitClock {
  private final ShuffleReadMetricsReporter metrics;
  private long unreportedNanos;

  WaitClock(ShuffleReadMetricsReporter metrics) {
    this.metrics = metrics;
  }

  void add(long nanos) {
    unreportedNanos += nanos;
    long millis = NANOSECONDS.toMillis(unreportedNanos);
    unreportedNanos -= MILLISECONDS.toNanos(millis);
    metrics.incFetchWaitTime(millis);
  }
}
