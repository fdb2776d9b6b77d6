package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import org.apache.spark.util.SizeEstimator;
import org.apache.spark.util.SizeEstimator$;
import org.jspecify.annotations.Nullable;

/**
 * Spark's estimator, over several calls that count each object once. Its public method forgets what
 * it has seen, and so cannot tell what records share from what each adds.
 */
public final class ObjectSizes {
  /** 4 or 8, by whether the JVM compresses them. */
  public static final long REFERENCE_BYTES = SizeEstimator.estimate(new Object[64]) / 64;

  private static final Method ESTIMATE = find();

  private final IdentityHashMap<Object, Object> visited = new IdentityHashMap<>(512);

  private static Method find() {
    try {
      Method method =
          SizeEstimator$.class.getDeclaredMethod("estimate", Object.class, IdentityHashMap.class);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** The bytes of all that an object reaches, and that no earlier one did. */
  public long add(@Nullable Object object) {
    return object == null
        ? 0
        : (Long) SparkMembers.call(ESTIMATE, SizeEstimator$.MODULE$, object, visited);
  }

  /** How many objects were visited so far, which is what the time goes by. */
  public int visits() {
    return visited.size();
  }
}
