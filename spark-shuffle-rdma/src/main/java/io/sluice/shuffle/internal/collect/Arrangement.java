package io.sluice.shuffle.internal.collect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Collector} does with the records that it has in memory. */
interface Arrangement {
  void add(int partition, @Nullable Object key, @Nullable Object value);

  int size();

  /** With what it takes to put them in order. */
  SizeEstimate estimate();

  /**
   * Hands over all records, partition by partition, and starts again with none.
   *
   * @param forMerge whether they will be given to {@link #merge}
   */
  Cursor drain(boolean forMerge);

  /** Gives what one drain would have given. The earliest comes first in the list. */
  Cursor merge(List<Cursor> drains);
}
