package io.sluice.shuffle.internal.spark.sort;

/**
 * The size of some records, and what it cost to find out.
 *
 * @param visits how many objects were looked at
 */
record Estimate(long bytes, int visits) {
  Estimate plus(long moreBytes) {
    return new Estimate(bytes + moreBytes, visits);
  }
}
