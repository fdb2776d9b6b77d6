package io.sluice.shuffle.internal.write;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.jspecify.annotations.Nullable;

/** Pages of the task's execution memory, for a shuffle that stock Spark would sort there. */
final class ExecutionPages extends MemoryConsumer implements PageSource {
  // A task may have only 8,192 of Spark's pages, so a large output goes on to large ones.
  private static final long SMALL_PAGES_BYTES = 1024L * SparePages.PAGE_BYTES;
  private static final long LARGE_PAGE = 16L << 20;

  private final PartitionBuffers.Spiller spiller;
  private volatile @Nullable Thread writing;

  /** Counted apart, since Spark's own count has another type in some releases. */
  private final AtomicLong sparksPages = new AtomicLong();

  ExecutionPages(TaskMemoryManager memory, PartitionBuffers.Spiller spiller) {
    super(memory, SMALLEST_PAGE, memory.getTungstenMemoryMode());
    this.spiller = spiller;
  }

  @Override
  public @Nullable MemoryBlock take(int partitionsInUse) {
    writing = Thread.currentThread();
    if (getUsed() >= SMALL_PAGES_BYTES) {
      return sparksPage(LARGE_PAGE);
    }
    return getMode() == MemoryMode.ON_HEAP ? sparePage() : sparksPage(SparePages.PAGE_BYTES);
  }

  private @Nullable MemoryBlock sparePage() {
    long granted = acquireMemory(SparePages.PAGE_BYTES);
    if (granted == SparePages.PAGE_BYTES) {
      return SparePages.take();
    }
    freeMemory(granted);
    return null;
  }

  /** The memory manager may grant less than was asked for. */
  private @Nullable MemoryBlock sparksPage(long bytes) {
    MemoryBlock page = taskMemoryManager.allocatePage(bytes, this);
    if (page == null) {
      return null;
    }
    sparksPages.addAndGet(page.size());
    if (page.size() < SMALLEST_PAGE) {
      freePage(page);
      return null;
    }
    return page;
  }

  @Override
  public long getUsed() {
    return super.getUsed() + sparksPages.get();
  }

  @Override
  protected void freePage(MemoryBlock page) {
    sparksPages.addAndGet(-page.size());
    taskMemoryManager.freePage(page, this);
  }

  @Override
  public void giveBack(MemoryBlock page) {
    if (page.pageNumber == MemoryBlock.NO_PAGE_NUMBER) {
      SparePages.giveBack(page);
      freeMemory(page.size());
    } else {
      freePage(page);
    }
  }

  /**
   * Makes room for a join or a sort that feeds the writer. Like Spark's writer, it does not for
   * another thread, under which a record may be half copied. Its own need shows as a refused page.
   */
  @Override
  public long spill(long size, MemoryConsumer trigger) throws IOException {
    if (equals(trigger) || !Thread.currentThread().equals(writing)) {
      return 0;
    }
    long held = getUsed();
    spiller.spill();
    return held - getUsed();
  }
}
