package io.sluice.shuffle.internal.owner;

import io.sluice.shuffle.internal.pool.StagingSlots;
import java.util.Map;

/** What a reader can ask of the executor that holds map outputs. Each call ends in a timeout. */
public interface Owner {
  Card card() throws Unreadable;

  /** Where a shuffle's outputs were put, by map id. Outputs that never were are missing. */
  Map<Long, Placement> locate(int shuffleId) throws Unreadable;

  /** Has the owner copy ranges of its files, back to back, into a staging slot. */
  StagingSlots.Lease stage(FileRanges ranges) throws Unreadable;

  /** Gives a slot back without waiting for an answer. If that is lost, the lease expires. */
  void release(StagingSlots.Lease lease);
}
