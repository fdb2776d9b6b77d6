package io.sluice.shuffle.internal.write;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkConf;
import org.apache.spark.memory.MemoryManager;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.memory.UnifiedMemoryManager;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PageSourceTest {
  private static final long PAGE = SparePages.PAGE_BYTES;

  private final List<Runnable> returns = new ArrayList<>();

  @AfterEach
  void giveAllBack() {
    returns.forEach(Runnable::run);
    returns.clear();
  }

  private static MemoryManager managing(long bytes) {
    return new UnifiedMemoryManager(new SparkConf(false), bytes, 0, 1);
  }

  /** Takes pages until one is refused, and counts them. */
  private int exhaust(PageSource source, int partitionsInUse) {
    for (int pages = 0; ; pages++) {
      MemoryBlock page = source.take(partitionsInUse);
      if (page == null) {
        return pages;
      }
      returns.add(() -> source.giveBack(page));
    }
  }

  @Test
  void allWritersTogetherTakeASixteenthOfTheHeap() {
    MemoryManager memory = managing(Long.MAX_VALUE / 2);
    assertEquals(HeapPages.MOST_BYTES / PAGE, exhaust(new HeapPages(memory), 1));
    assertEquals(0, exhaust(new HeapPages(memory), 1));
    assertEquals(0, memory.executionMemoryUsed());
    giveAllBack();
    assertEquals(HeapPages.MOST_BYTES / PAGE, exhaust(new HeapPages(memory), 1));
  }

  @Test
  void whereSparksMemoryIsInUseAWriterTakesNoMoreThanSparksOwn() {
    MemoryManager memory = managing(100 * PAGE);
    memory.acquireExecutionMemory(97 * PAGE, 0, MemoryMode.ON_HEAP);
    assertEquals(3, exhaust(new HeapPages(memory), 1));
    assertEquals(200 * HeapPages.BYTES_PER_PARTITION / PAGE, exhaust(new HeapPages(memory), 200));
  }

  @Test
  void executionMemoryIsGivenUpToTheTasksOwnThreadAlone() {
    TaskMemoryManager task = new TaskMemoryManager(managing(10 * PAGE), 0);
    assertEquals(10, exhaust(new ExecutionPages(task, this::giveAllBack), 1));
    ExecutionPages other = new ExecutionPages(task, () -> {});
    assertEquals(0, CompletableFuture.supplyAsync(() -> other.acquireMemory(PAGE)).join());
    assertEquals(PAGE, other.acquireMemory(PAGE));
  }
}
