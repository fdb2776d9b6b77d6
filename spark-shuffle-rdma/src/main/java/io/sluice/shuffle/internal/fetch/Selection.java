package io.sluice.shuffle.internal.fetch;

/**
 * The partitions that a task reads.
 *
 * @param partitions how many the shuffle has
 * @param withChecksums whether their stored checksums are fetched too
 */
public record Selection(int shuffleId, int partitions, int start, int end, boolean withChecksums) {}
