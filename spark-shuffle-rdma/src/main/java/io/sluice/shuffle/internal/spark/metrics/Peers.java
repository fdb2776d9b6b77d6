package io.sluice.shuffle.internal.spark.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** What this executor has read from each other one, and has not yet told the driver. */
public final class Peers {
  /** A longer list would make the driver's work grow with the tasks times the executors. */
  private static final int MOST_AFTER_EACH_TASK = 32;

  private static final long PERIOD_NANOS = Duration.ofSeconds(5).toNanos();

  private Map<String, Reads> unsent = new HashMap<>();
  private long due = System.nanoTime();

  Peers() {}

  public synchronized void add(String owner, long bytes, long nanos) {
    unsent.merge(owner, new Reads(bytes, 1, NANOSECONDS.toMicros(nanos)), Reads::plus);
  }

  /** Empty if it is not yet time for a long list. */
  synchronized Map<String, Reads> takeIfDue() {
    if (unsent.isEmpty() || (unsent.size() > MOST_AFTER_EACH_TASK && System.nanoTime() - due < 0)) {
      return Map.of();
    }
    Map<String, Reads> taken = unsent;
    unsent = new HashMap<>();
    due = System.nanoTime() + PERIOD_NANOS;
    return taken;
  }
}
