package io.sluice.shuffle.internal.collect;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxesRunTime;
import scala.runtime.Statics;

/** When two keys are the same. Spark has both rules, and results depend on which one it uses. */
enum KeyEquality {
  /** By {@code equals}: NaN is itself, and 1 is not 1L. */
  JAVA,
  /** By Scala's {@code ==}: NaN is not itself, and 1 is 1L. */
  SCALA;

  int hash(@Nullable Object key) {
    return this == JAVA ? Objects.hashCode(key) : Statics.anyHash(key);
  }

  boolean same(@Nullable Object one, @Nullable Object other) {
    return this == JAVA ? Objects.equals(one, other) : BoxesRunTime.equals(one, other);
  }
}
