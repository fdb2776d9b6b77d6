package io.sluice.shuffle.internal.spark.codec;

/** Serializes records into the buffers of their partitions. */
public interface RecordEncoder extends AutoCloseable {
  void append(int partition, Object key, Object value);

  @Override
  void close();
}
