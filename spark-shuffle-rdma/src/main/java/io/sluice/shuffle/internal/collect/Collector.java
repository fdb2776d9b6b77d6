package io.sluice.shuffle.internal.collect;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.internal.conf.SparkSettings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.BlockId;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/**
 * Takes any number of records, and gives them back arranged. It asks for execution memory by
 * Spark's rule: the first few MiB are free, then it asks for twice its size, and it spills when it
 * has less than its size. One thread adds; any may ask it for memory.
 */
public final class Collector extends MemoryConsumer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Collector.class);

  /** As in Spark, and so the fewest records in a run, however little memory there is. */
  static final int CHECK_EVERY = 32;

  /** How records go to disk. */
  record Spilling(Serializer serializer, Supplier<Tuple2<? extends BlockId, File>> newFile) {}

  private final TaskContext task;
  private final SparkSettings settings;
  private final int partitions;
  private final Arrangement memory;
  private final Spilling spilling;
  private final SizeTracker sizeTracker;
  private final Thread adding = Thread.currentThread();

  @GuardedBy("this")
  private final List<SpillRun> runs = new ArrayList<>();

  private long sinceSpill;

  /** Whether the records are in no state to be spilled for another consumer. */
  private boolean busy;

  /** Once adding is over: what was in memory then, and has not been given back yet. */
  @GuardedBy("this")
  private @Nullable Cursor rest;

  @GuardedBy("this")
  private @Nullable Throwable lost;

  @GuardedBy("this")
  private boolean closed;

  Collector(
      TaskContext task,
      SparkSettings settings,
      int partitions,
      Arrangement memory,
      Spilling spilling) {
    super(task.taskMemoryManager(), task.taskMemoryManager().pageSizeBytes(), MemoryMode.ON_HEAP);
    this.task = task;
    this.settings = settings;
    this.partitions = partitions;
    this.memory = memory;
    this.spilling = spilling;
    this.sizeTracker = new SizeTracker(memory::estimate);
    task.addTaskCompletionListener((TaskCompletionListener) unused -> close());
  }

  public void add(int partition, @Nullable Object key, @Nullable Object value) throws IOException {
    busy = true;
    memory.add(Objects.checkIndex(partition, partitions), key, value);
    if (++sinceSpill > settings.spillRecords() || (sinceSpill % CHECK_EVERY == 0 && isFull())) {
      spillAdded();
    }
    busy = false;
  }

  private boolean isFull() {
    long bytes = sizeTracker.read(sinceSpill);
    if (bytes > settings.spillBytes() || memory.size() >= RecordBuffer.MOST - CHECK_EVERY) {
      return true;
    }
    long allowed = settings.unaccountedBytes() + getUsed();
    return bytes >= allowed && bytes >= allowed + acquireMemory(2 * bytes - allowed);
  }

  private synchronized void spillAdded() throws IOException {
    long bytes = sizeTracker.measure(sinceSpill);
    sizeTracker.reset();
    sinceSpill = 0;
    write(() -> memory.drain(true), bytes);
  }

  /** Whoever asked for a spill may catch its failure and go on, but the records are gone. */
  @GuardedBy("this")
  private SpillRun write(Supplier<Cursor> records, long bytes) throws IOException {
    checkIntact();
    try {
      SpillRun run =
          new SpillRun(spilling.newFile.get(), spilling.serializer.newInstance(), partitions);
      runs.add(run);
      long written = run.write(records.get(), settings.spillBatch(), task);
      task.taskMetrics().incDiskBytesSpilled(written);
      task.taskMetrics().incMemoryBytesSpilled(bytes);
      freeMemory(getUsed());
      return run;
    } catch (Throwable e) {
      lost = e;
      throw e;
    }
  }

  @GuardedBy("this")
  private void checkIntact() throws IOException {
    if (lost != null) {
      throw new IOException("records were lost when a spill failed: " + lost, lost);
    }
    if (closed) {
      throw new IOException("the task has ended");
    }
  }

  @Override
  public synchronized long spill(long size, MemoryConsumer trigger) throws IOException {
    long held = getUsed();
    if (held == 0 || lost != null) {
      return 0;
    }
    Cursor unread = rest;
    if (unread != null) {
      rest = write(() -> unread, held);
    } else if (Thread.currentThread().equals(adding) && !busy) {
      spillAdded();
    }
    return held - getUsed();
  }

  /** Ends the adding. At the cursor's end, the memory and the files are given back. */
  public synchronized Cursor finish() throws IOException {
    checkIntact();
    busy = true;
    if (sinceSpill > 0) {
      sizeTracker.measure(sinceSpill);
    }
    task.taskMetrics().incPeakExecutionMemory(sizeTracker.peakBytes());
    rest = memory.drain(!runs.isEmpty());
    if (runs.isEmpty()) {
      return new Rest();
    }
    List<Cursor> drains = new ArrayList<>(runs);
    drains.add(new Rest());
    return memory.merge(drains);
  }

  /** Follows the last records to disk, if they must go there while they are being read. */
  private final class Rest extends Cursor {
    @Override
    public boolean advance() throws IOException {
      synchronized (Collector.this) {
        checkIntact();
        if (rest != null && rest.advance()) {
          copy(rest);
          return true;
        }
        rest = null;
        freeMemory(getUsed());
        return end();
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    rest = null;
    freeMemory(getUsed());
    try {
      IOUtils.close(runs.toArray(Closeable[]::new));
    } catch (IOException e) {
      LOG.warn("Could not delete a spill", e);
    }
  }
}
