package io.sluice.shuffle.internal.read;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.function.LongConsumer;

/**
 * Adds spans to one of Spark's metrics. Those count whole milliseconds, and most spans are less.
 */
final class Stopwatch {
  private final LongConsumer metric;
  private long unreportedNanos;

  Stopwatch(LongConsumer metric) {
    this.metric = metric;
  }

  void add(long nanos) {
    unreportedNanos += nanos;
    long millis = NANOSECONDS.toMillis(unreportedNanos);
    unreportedNanos -= MILLISECONDS.toNanos(millis);
    metric.accept(millis);
  }
}
