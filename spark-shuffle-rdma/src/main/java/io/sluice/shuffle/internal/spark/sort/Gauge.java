package io.sluice.shuffle.internal.spark.sort;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * Decides when records are measured again, since measuring is slow. They cannot have grown by more
 * than the thread has allocated, so that tells of a sudden change in their size at once. Their
 * number is watched too, because another thread may have made them.
 */
final class Gauge {
  private static final long LEAST_SLACK_BYTES = 2 << 20;
  private static final int SLACK_SHIFT = 3;
  private static final int LONGEST_STRIDE = 4;

  private static final LongSupplier ALLOCATED =
      ModuleLayer.boot().findModule("jdk.management").isPresent()
              && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
              && threads.isThreadAllocatedMemorySupported()
          ? threads::getCurrentThreadAllocatedBytes
          : () -> 0;

  private final LongSupplier estimate;
  private long bytes;
  private long peakBytes;
  private long dueAtRecords;
  private long dueAtAllocated;

  Gauge(LongSupplier estimate) {
    this.estimate = estimate;
  }

  /** The size after that many records, which may be short by an eighth, or by 2 MiB. */
  long read(long records) {
    return records >= dueAtRecords || ALLOCATED.getAsLong() >= dueAtAllocated
        ? measure(records)
        : bytes;
  }

  long measure(long records) {
    bytes = estimate.getAsLong();
    peakBytes = Math.max(peakBytes, bytes);
    long slack = Math.max(LEAST_SLACK_BYTES, bytes >> SLACK_SHIFT);
    dueAtRecords = (long) (records * Math.min(LONGEST_STRIDE, 1 + (double) slack / bytes));
    dueAtAllocated = ALLOCATED.getAsLong() + slack;
    return bytes;
  }

  /** The records are gone. */
  void reset() {
    dueAtRecords = 0;
  }

  long peakBytes() {
    return peakBytes;
  }
}
