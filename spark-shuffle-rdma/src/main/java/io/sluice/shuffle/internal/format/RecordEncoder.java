package io.sluice.shuffle.internal.format;

import java.io.Closeable;

/** Serializes records into the buffers of their partitions. Closing adds nothing to those. */
public interface RecordEncoder extends Closeable {
  void append(int partition, Object key, Object value);

  /** After the last record: adds whatever the serializer held back. */
  default void finish() {}
}
