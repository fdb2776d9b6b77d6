package io.sluice.shuffle.internal.format;

import io.sluice.shuffle.internal.shim.LinkageCheck;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;

/** Writes and reads the bytes of some serializers more quickly than they do. */
public interface RowFormat {
  /** Where encoded rows go. */
  interface Sink {
    /**
     * Appends a big-endian length, and then that much memory, addressed as for Spark's Platform.
     */
    void appendSized(int partition, @Nullable Object base, long offset, int length);
  }

  boolean replaces(Serializer serializer);

  RecordEncoder encoder(Serializer serializer, Sink buffers);

  /**
   * The records of a stream, packed or not, which the caller closes.
   *
   * @param corrupt makes what is thrown for bytes that are not whole records
   */
  Iterator<Tuple2<Object, Object>> decoder(
      Serializer serializer, InputStream in, Function<IOException, RuntimeException> corrupt);

  /** The format for Spark SQL's rows, if this Spark has all that it needs. */
  static Optional<RowFormat> forSql() {
    try {
      Class<?> type = Class.forName(RowFormat.class.getPackageName() + ".sql.UnsafeRows");
      RowFormat format = type.asSubclass(RowFormat.class).getConstructor().newInstance();
      return Optional.of(format)
          .filter(unused -> LinkageCheck.missingFor(type, type.getClassLoader()).isEmpty());
    } catch (ReflectiveOperationException | LinkageError ignored) {
      return Optional.empty();
    }
  }
}
