package io.sluice.shuffle.internal.protocol;

import io.sluice.shuffle.internal.conf.Verification;

/**
 * The shuffle that a task reads.
 *
 * @param maps how many map outputs it has, or more if that is not known yet
 */
public record ShuffleInfo(int id, int maps, Verification verification) {
  /** Whether the stored checksums of its blocks are fetched too. */
  public boolean withChecksums() {
    return verification != Verification.NONE;
  }
}
