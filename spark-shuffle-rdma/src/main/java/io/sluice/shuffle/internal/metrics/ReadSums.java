package io.sluice.shuffle.internal.metrics;

/** The sums of some batches that one executor took from another. */
record ReadSums(long bytes, long count, long micros) {
  ReadSums plus(ReadSums more) {
    return new ReadSums(bytes + more.bytes, count + more.count, micros + more.micros);
  }
}
