package io.sluice.shuffle.internal.write;

import org.apache.spark.unsafe.memory.MemoryBlock;
import org.jspecify.annotations.Nullable;

/** Where one writer gets pages beyond the few that it always has. */
interface PageSource {
  /** No page is smaller. */
  int SMALLEST_PAGE = 4096;

  /**
   * A page with any content, or null if the writer must spill instead.
   *
   * @param partitionsInUse how many partitions the writer holds bytes of
   */
  @Nullable MemoryBlock take(int partitionsInUse);

  void giveBack(MemoryBlock page);
}
