package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.parquet.GpuParquetFileFilterHandler;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.DataType;
import scala.Function2;
import scala.Option;

/**
 * RAPIDS's own rule for which stored types it can cast to the wanted ones. That is private, and the
 * public way to it would read each footer a second time.
 */
record TypeCheck(GpuParquetFileFilterHandler rapids) implements Serializable {
  private static final Method RULE =
      Stream.of(GpuParquetFileFilterHandler.class.getDeclaredMethods())
          .filter(method -> method.getName().equals("checkSchemaCompat"))
          .findFirst()
          .orElseThrow();

  static {
    RULE.setAccessible(true);
  }

  /** Throws where RAPIDS's reader would. */
  void run(MessageType clipped, ScanSpec spec) {
    Function2<Type, DataType, Object> refuse =
        (stored, wanted) -> {
          throw new IllegalArgumentException(
              "'%s' cannot be read as %s".formatted(stored.getName(), wanted.catalogString()));
        };
    try {
      RULE.invoke(
          rapids,
          clipped,
          spec.schema(),
          refuse,
          spec.caseSensitive(),
          spec.usesFieldIds(),
          Option.empty(),
          Option.empty());
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(e.getTargetException().getMessage(), e);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a method that was made accessible is not", e);
    }
  }
}
