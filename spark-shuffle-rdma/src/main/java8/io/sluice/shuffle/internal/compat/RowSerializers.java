package io.sluice.shuffle.internal.compat;

import java.lang.reflect.Field;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.serializer.Serializer;

/** The private parts of Spark SQL's serializer, by name, since an application may lack it. */
public final class RowSerializers {
  private static final String SPARKS = "org.apache.spark.sql.execution.UnsafeRowSerializer";
  private static final String IN_DEPENDENCY = "serializer";
  private static final ClassValue<Field> FIELD_COUNT =
      new ClassValue<Field>() {
        @Override
        protected Field computeValue(Class<?> type) {
          return Members.field(type, "numFields");
        }
      };

  private RowSerializers() {}

  public static boolean isSparks(Serializer serializer) {
    return serializer.getClass().getName().equals(SPARKS);
  }

  public static int fields(Serializer sparks) {
    return (Integer) Members.run(() -> FIELD_COUNT.get(sparks.getClass()).get(sparks));
  }

  public static void replace(ShuffleDependency<?, ?, ?> dependency, Serializer serializer) {
    Members.set(Members.field(ShuffleDependency.class, IN_DEPENDENCY), dependency, serializer);
  }

  static void link() {
    Members.field(ShuffleDependency.class, IN_DEPENDENCY);
  }
}
