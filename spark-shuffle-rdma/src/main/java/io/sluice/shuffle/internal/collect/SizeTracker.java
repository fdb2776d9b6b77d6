package io.sluice.shuffle.internal.collect;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Decides when records are measured again, since measuring is slow. They cannot have grown by more
 * than the thread has allocated, so that tells of a sudden change in their size at once. Their
 * number is watched too, because another thread may have made them.
 *
 * <p>A job may allocate much and keep little. While estimates find little growth, the allocation
 * between them rises until measuring is a small part of the work. It never waits for longer than
 * Spark would, which measures after each tenth more records.
 */
final class SizeTracker {
  private static final long LEAST_SLACK_BYTES = 2 << 20;
  private static final int SLACK_SHIFT = 3;
  private static final int LONGEST_STRIDE = 4;
  private static final double SPARKS_STRIDE = 1.1;

  /** To allocate this much in small objects takes some forty times as long as to visit one. */
  private static final long ALLOCATED_FOR_A_VISIT = 8192;

  /** The bytes that the calling thread has allocated so far, or 0 if this JVM does not tell. */
  static final LongSupplier ALLOCATED =
      ModuleLayer.boot().findModule("jdk.management").isPresent()
              && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
              && threads.isThreadAllocatedMemorySupported()
          ? threads::getCurrentThreadAllocatedBytes
          : () -> 0;

  private final Supplier<SizeEstimate> estimator;
  private long bytes;
  private long peakBytes;

  /** Growth counts from here, so that the noise of the samples does not pass for it. */
  private long mostSinceReset;

  private long measuredAtRecords;
  private long measuredAtAllocated = ALLOCATED.getAsLong();
  private long dueAtRecords;

  /** The growth that may go unseen. */
  private long slack;

  /** The allocation after which that much growth is expected, or measuring is cheap. */
  private long interval;

  SizeTracker(Supplier<SizeEstimate> estimator) {
    this.estimator = estimator;
  }

  /** The size after that many records, as it was when it was last measured. */
  long read(long records) {
    long allocated = ALLOCATED.getAsLong() - measuredAtAllocated;
    boolean isDue =
        records >= dueAtRecords
            || allocated >= (records >= SPARKS_STRIDE * measuredAtRecords ? slack : interval);
    return isDue ? measure(records) : bytes;
  }

  long measure(long records) {
    long allocated = ALLOCATED.getAsLong() - measuredAtAllocated;
    SizeEstimate estimate = estimator.get();
    bytes = estimate.bytes();
    slack = Math.max(LEAST_SLACK_BYTES, bytes >> SLACK_SHIFT);
    double growth = Math.max(slack / 2, bytes - mostSinceReset); // So it doubles at most.
    interval =
        Math.max(
            slack,
            Math.min(
                (long) (allocated * (slack / growth)), ALLOCATED_FOR_A_VISIT * estimate.visits()));
    mostSinceReset = Math.max(mostSinceReset, bytes);
    peakBytes = Math.max(peakBytes, bytes);
    dueAtRecords = (long) (records * Math.min(LONGEST_STRIDE, 1 + (double) slack / bytes));
    measuredAtRecords = records;
    measuredAtAllocated = ALLOCATED.getAsLong();
    return bytes;
  }

  /** The records are gone. */
  void reset() {
    dueAtRecords = 0;
    mostSinceReset = 0;
  }

  long peakBytes() {
    return peakBytes;
  }
}
