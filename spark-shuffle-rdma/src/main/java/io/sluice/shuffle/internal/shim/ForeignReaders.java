package io.sluice.shuffle.internal.shim;

import org.apache.spark.ShuffleDependency;

/**
 * Shuffles that are read behind the manager's back, with Spark's fetcher and serializer, and must
 * therefore keep Spark's format. Delta Lake's optimized writes do that.
 */
public final class ForeignReaders {
  private static final String DELTA = "DeltaOptimizedWriterExec";

  /**
   * Stands in the dependency's name of its values' class, which Spark sends to tasks and never
   * reads. A class of Sluice's there might be invisible to an isolated session.
   */
  private static final String MARK = "read without the shuffle manager";

  private ForeignReaders() {}

  /** Call it as a shuffle is registered: only its creator's frames tell who will read it. */
  public static void markIfSo(ShuffleDependency<?, ?, ?> dependency) {
    if (RowSerializers.isSparks(dependency.serializer()) && isCreatedByDelta()) {
      SparkMembers.set(
          SparkMembers.field(ShuffleDependency.class, "valueClassName"), dependency, MARK);
    }
  }

  private static boolean isCreatedByDelta() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith(DELTA)));
  }

  public static boolean mayRead(ShuffleDependency<?, ?, ?> dependency) {
    return MARK.equals(dependency.valueClassName());
  }
}
