package io.sluice.shuffle.internal.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** What this executor has read from each other one, and has not yet told the driver. */
public final class PeerReads {
  /** A longer list would make the driver's work grow with the tasks times the executors. */
  private static final int MOST_AFTER_EACH_TASK = 32;

  private static final long PERIOD_NANOS = Duration.ofSeconds(5).toNanos();

  @GuardedBy("this")
  private Map<String, ReadSums> unsent = new HashMap<>();

  @GuardedBy("this")
  private long due = System.nanoTime();

  PeerReads() {}

  public synchronized void add(String owner, long bytes, long nanos) {
    unsent.merge(owner, new ReadSums(bytes, 1, NANOSECONDS.toMicros(nanos)), ReadSums::plus);
  }

  /** Empty if it is not yet time for a long list. */
  synchronized Map<String, ReadSums> takeIfDue() {
    if (unsent.isEmpty() || (unsent.size() > MOST_AFTER_EACH_TASK && System.nanoTime() - due < 0)) {
      return Map.of();
    }
    Map<String, ReadSums> taken = unsent;
    unsent = new HashMap<>();
    due = System.nanoTime() + PERIOD_NANOS;
    return taken;
  }
}
