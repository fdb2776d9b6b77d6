package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Field;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.Serializer;

/** The private parts of Spark SQL's serializer, by name, since an application may lack it. */
public final class RowSerializers {
  /** The driver sets it, if their rows are to be packed. */
  public static final String PACKED_KEY = "spark.sluice.packedRows";

  private static final String SPARKS = "org.apache.spark.sql.execution.UnsafeRowSerializer";
  private static final String IN_DEPENDENCY = "serializer";
  private static final ClassValue<Field> FIELD_COUNT =
      new ClassValue<Field>() {
        @Override
        protected Field computeValue(Class<?> type) {
          return SparkMembers.field(type, "numFields");
        }
      };

  private RowSerializers() {}

  public static boolean arePacked(SparkConf conf) {
    return conf.getBoolean(PACKED_KEY, false);
  }

  public static boolean isSparks(Serializer serializer) {
    return serializer.getClass().getName().equals(SPARKS);
  }

  public static int fields(Serializer sparks) {
    return (Integer) SparkMembers.run(() -> FIELD_COUNT.get(sparks.getClass()).get(sparks));
  }

  public static void replace(ShuffleDependency<?, ?, ?> dependency, Serializer serializer) {
    SparkMembers.set(
        SparkMembers.field(ShuffleDependency.class, IN_DEPENDENCY), dependency, serializer);
  }

  static void link() {
    SparkMembers.field(ShuffleDependency.class, IN_DEPENDENCY);
  }
}
