package io.sluice.shuffle.internal.write;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.unsafe.memory.MemoryBlock;

/**
 * Heap pages that finished writers leave to the next. A new page must be zeroed, and then copied by
 * each young collection that it survives. Spark does not account for spare pages, so they are few,
 * and the collector may take them.
 */
final class SparePages {
  /** G1 treats arrays from 512 KiB up as humongous, and answers each few with a marking cycle. */
  static final int PAGE_BYTES = 248 * 1024;

  private static final long MOST = Runtime.getRuntime().maxMemory() / 32 / PAGE_BYTES;

  @GuardedBy("itself")
  private static final Deque<SoftReference<long[]>> SPARE = new ArrayDeque<>();

  private SparePages() {}

  /** A page with any content. */
  static MemoryBlock take() {
    synchronized (SPARE) {
      while (!SPARE.isEmpty()) {
        long[] page = SPARE.pop().get();
        if (page != null) {
          return MemoryBlock.fromLongArray(page);
        }
      }
    }
    return MemoryBlock.fromLongArray(new long[PAGE_BYTES / Long.BYTES]);
  }

  static void giveBack(MemoryBlock page) {
    synchronized (SPARE) {
      if (SPARE.size() < MOST) {
        SPARE.push(new SoftReference<>((long[]) page.getBaseObject()));
      }
    }
  }
}
