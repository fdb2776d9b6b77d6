package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;

/**
 * A map task's checksums of rows, which Spark has from 4.1 on. Spark makes an object for each
 * partition on the driver, and every map and reduce task deserializes them all: with thousands of
 * partitions that is most of a short task. They are all blank, so one is sent, and a writer makes
 * the rest.
 */
public final class RowChecksums {
  static final boolean EXIST =
      SparkMembers.findMethod(ShuffleDependency.class, "rowBasedChecksums", 0).isPresent();

  private static final String STATELESS =
      "org.apache.spark.sql.catalyst.expressions.UnsafeRowChecksum";
  private static final Object[] NONE = {};

  /** Untyped, or this class would not load on a Spark without them. */
  private final Object[] byPartition;

  RowChecksums(Object[] byPartition) {
    this.byPartition = byPartition;
  }

  public static RowChecksums of(ShuffleDependency<?, ?, ?> dependency) {
    Object checksums = EXIST ? Typed.of(dependency) : NONE;
    return new RowChecksums((Object[]) checksums);
  }

  /** On the driver, before any task is serialized. */
  public void strip() {
    if (byPartition.length > 1
        && byPartition[0].getClass().getName().equals(STATELESS)
        && ConstructorUtils.getAccessibleConstructor(byPartition[0].getClass()) != null
        && Arrays.stream(byPartition)
            .allMatch(each -> each != null && each.getClass() == byPartition[0].getClass())) {
      Arrays.fill(byPartition, 1, byPartition.length, null);
    }
  }

  /** In a map task, before any writer is made, and even if Sluice is off on its executor. */
  public void restore() {
    if (byPartition.length > 1 && byPartition[1] == null) {
      try {
        Constructor<?> blank = byPartition[0].getClass().getConstructor();
        for (int partition = 1; partition < byPartition.length; partition++) {
          byPartition[partition] = blank.newInstance();
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("This executor's Spark differs from the driver's", e);
      }
    }
  }

  public void update(int partition, Object key, Object value) {
    if (byPartition.length > 0) {
      ((RowBasedChecksum) byPartition[partition]).update(key, value);
    }
  }

  long aggregate() {
    return Typed.aggregate(byPartition);
  }

  private static final class Typed {
    static Object of(ShuffleDependency<?, ?, ?> dependency) {
      return dependency.rowBasedChecksums();
    }

    static long aggregate(Object checksums) {
      return RowBasedChecksum.getAggregatedChecksumValue((RowBasedChecksum[]) checksums);
    }
  }
}
