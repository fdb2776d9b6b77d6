package io.sluice.benchmarks;

import java.util.SplittableRandom;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** The rows of the loops: hashed longs, as in the shuffle benchmark. */
public final class Rows {
  public static final int COUNT = 20_000;

  private Rows() {}

  public static UnsafeRow[] of(int columns) {
    SplittableRandom random = new SplittableRandom(0);
    UnsafeRow[] rows = new UnsafeRow[COUNT];
    for (int i = 0; i < COUNT; i++) {
      rows[i] =
          UnsafeRow.createFromByteArray(
              UnsafeRow.calculateBitSetWidthInBytes(columns) + Long.BYTES * columns, columns);
      for (int column = 0; column < columns; column++) {
        rows[i].setLong(column, random.nextLong());
      }
    }
    return rows;
  }
}
