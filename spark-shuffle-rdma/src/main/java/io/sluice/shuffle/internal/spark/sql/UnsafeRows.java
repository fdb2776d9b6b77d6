package io.sluice.shuffle.internal.spark.sql;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.spark.codec.RecordEncoder;
import io.sluice.shuffle.internal.spark.codec.RowFormat;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.function.Function;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * The format of {@link UnsafeRowSerializer}: each row's big-endian size, then its bytes, and no
 * key.
 */
public final class UnsafeRows implements RowFormat {
  private final Field fieldCount = field("numFields", int.class);
  private final Field dataSize = field("dataSize", SQLMetric.class);

  /** Called by reflection. */
  public UnsafeRows() throws NoSuchFieldException {}

  private static Field field(String name, Class<?> type) throws NoSuchFieldException {
    Field field = FieldUtils.getDeclaredField(UnsafeRowSerializer.class, name, true);
    if (field == null || field.getType() != type) {
      throw new NoSuchFieldException(name);
    }
    return field;
  }

  @Override
  public boolean replaces(Serializer serializer) {
    return serializer.getClass() == UnsafeRowSerializer.class;
  }

  @Override
  public RecordEncoder encoder(Serializer serializer, Sink buffers) {
    SQLMetric metric = (SQLMetric) read(dataSize, serializer);
    return new RecordEncoder() {
      @Override
      public void append(int partition, Object key, Object value) {
        UnsafeRow row = (UnsafeRow) value;
        if (metric != null) {
          metric.add(row.getSizeInBytes());
        }
        buffers.appendSized(
            partition, row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes());
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Iterator<Tuple2<Object, Object>> decoder(
      Serializer serializer, InputStream in, Function<IOException, RuntimeException> corrupt) {
    return new RowDecoder(fields(serializer), in, corrupt);
  }

  @Override
  public int fields(Serializer serializer) {
    return (Integer) requireNonNull(read(fieldCount, serializer));
  }

  private static @Nullable Object read(Field field, Serializer serializer) {
    try {
      return field.get(serializer);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a field that was made accessible is not", e);
    }
  }
}
