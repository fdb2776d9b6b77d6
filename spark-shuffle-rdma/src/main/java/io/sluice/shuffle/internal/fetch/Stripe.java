package io.sluice.shuffle.internal.fetch;

/** Consecutive entries of a map output's index, and of its checksums if those are verified. */
final class Stripe {
  /** Partitions in a stripe. Reading this many entries costs a READ no more than reading two. */
  static final int WIDTH = 32;

  private final int firstPartition;
  private final long[] offsets;
  private final long[] checksums;

  Stripe(int firstPartition, long[] offsets, long[] checksums) {
    this.firstPartition = firstPartition;
    this.offsets = offsets;
    this.checksums = checksums;
  }

  boolean covers(int startPartition, int endPartition) {
    return startPartition >= firstPartition && endPartition - firstPartition < offsets.length;
  }

  /** Where a partition starts in the data file, which is where the one before it ends. */
  long offset(int partition) {
    return offsets[partition - firstPartition];
  }

  long checksum(int partition) {
    return checksums[partition - firstPartition];
  }
}
