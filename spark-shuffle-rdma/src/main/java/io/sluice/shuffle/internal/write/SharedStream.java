package io.sluice.shuffle.internal.write;

import io.sluice.shuffle.internal.format.RecordEncoder;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/**
 * Encodes with any serializer whose records can be moved apart. What it writes between records, or
 * as it closes, belongs to no partition.
 */
final class SharedStream implements RecordEncoder {
  private static final ClassTag<Object> ANY = ClassTag.Object();

  private final PartitionStream bytes;
  private final SerializationStream out;

  SharedStream(SerializerInstance serializer, PartitionBuffers buffers) {
    bytes = new PartitionStream(buffers);
    out = serializer.serializeStream(bytes);
  }

  @Override
  public void append(int partition, Object key, Object value) {
    bytes.leadTo(partition);
    try {
      out.writeKey(key, ANY);
      out.writeValue(value, ANY);
      out.flush();
    } finally {
      bytes.leadNowhere();
    }
  }

  @Override
  public void close() {
    out.close();
  }
}
