package io.sluice.shuffle.internal.collect;

/**
 * The size of some records, and what it cost to find out.
 *
 * @param visits how many objects were looked at
 */
record SizeEstimate(long bytes, int visits) {
  SizeEstimate plus(long moreBytes) {
    return new SizeEstimate(bytes + moreBytes, visits);
  }
}
