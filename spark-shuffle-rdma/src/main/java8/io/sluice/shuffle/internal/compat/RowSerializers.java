package io.sluice.shuffle.internal.compat;

import org.apache.spark.ShuffleDependency;
import org.apache.spark.serializer.Serializer;

/** The private parts of Spark SQL's serializer, by name, since an application may lack it. */
public final class RowSerializers {
  private static final String SPARKS = "org.apache.spark.sql.execution.UnsafeRowSerializer";
  private static final String IN_DEPENDENCY = "serializer";

  private RowSerializers() {}

  public static boolean isSparks(Serializer serializer) {
    return serializer.getClass().getName().equals(SPARKS);
  }

  public static int fields(Serializer sparks) {
    return (Integer) Members.run(() -> Members.field(sparks.getClass(), "numFields").get(sparks));
  }

  public static void replace(ShuffleDependency<?, ?, ?> dependency, Serializer serializer) {
    try {
      Members.field(ShuffleDependency.class, IN_DEPENDENCY).set(dependency, serializer);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  static void link() {
    Members.field(ShuffleDependency.class, IN_DEPENDENCY);
  }
}
