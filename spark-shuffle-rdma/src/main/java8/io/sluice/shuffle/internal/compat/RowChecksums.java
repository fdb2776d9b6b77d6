package io.sluice.shuffle.internal.entry;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;

/**
 * Keeps a SQL shuffle's row checksums out of its tasks. Spark makes an object for each partition on
 * the driver, and every map and reduce task deserializes them all: with thousands of partitions
 * that is most of a short task. They are all blank, so one is sent, and a writer makes the rest.
 */
public final class RowChecksums {
  private static final String STATELESS =
      "org.apache.spark.sql.catalyst.expressions.UnsafeRowChecksum";

  private RowChecksums() {}

  /** On the driver, before any task is serialized. */
  public static void strip(RowBasedChecksum[] checksums) {
    if (checksums.length > 1
        && checksums[0].getClass().getName().equals(STATELESS)
        && ConstructorUtils.getAccessibleConstructor(checksums[0].getClass()) != null
        && Arrays.stream(checksums)
            .allMatch(each -> each != null && each.getClass() == checksums[0].getClass())) {
      Arrays.fill(checksums, 1, checksums.length, null);
    }
  }

  /** In a map task, before any writer is made, and even if Sluice is off on its executor. */
  public static void restore(RowBasedChecksum[] checksums) {
    if (checksums.length > 1 && checksums[1] == null) {
      try {
        Constructor<? extends RowBasedChecksum> blank = checksums[0].getClass().getConstructor();
        for (int partition = 1; partition < checksums.length; partition++) {
          checksums[partition] = blank.newInstance();
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("This executor's Spark differs from the driver's", e);
      }
    }
  }
}
