package io.sluice.shuffle.internal.spark.write;

import io.sluice.shuffle.internal.spark.codec.RecordEncoder;
import java.io.OutputStream;
import java.util.Objects;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/** Encodes with any serializer whose records can be moved apart. */
final class StreamEncoder implements RecordEncoder {
  private static final ClassTag<Object> ANY = ClassTag.Object();
  private static final int BETWEEN_RECORDS = -1;

  private final SerializationStream out;
  private int partition = BETWEEN_RECORDS;

  StreamEncoder(SerializerInstance serializer, PartitionBuffers buffers) {
    byte[] one = new byte[1];
    out =
        serializer.serializeStream(
            new OutputStream() {
              @Override
              public void write(int value) {
                one[0] = (byte) value;
                write(one, 0, 1);
              }

              @Override
              public void write(byte[] bytes, int offset, int length) {
                // Whatever a serializer writes as it closes belongs to no partition.
                if (partition != BETWEEN_RECORDS) {
                  buffers.append(partition, bytes, offset, length);
                }
              }
            });
  }

  @Override
  public void append(int target, Object key, Object value) {
    partition = Objects.checkIndex(target, Integer.MAX_VALUE);
    try {
      out.writeKey(key, ANY);
      out.writeValue(value, ANY);
      out.flush();
    } finally {
      partition = BETWEEN_RECORDS;
    }
  }

  @Override
  public void close() {
    out.close();
  }
}
