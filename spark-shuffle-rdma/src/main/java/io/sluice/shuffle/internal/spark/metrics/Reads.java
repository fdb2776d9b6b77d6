package io.sluice.shuffle.internal.spark.metrics;

/** The sums of some batches that one executor took from another. */
record Reads(long bytes, long count, long micros) {
  Reads plus(Reads more) {
    return new Reads(bytes + more.bytes, count + more.count, micros + more.micros);
  }
}
