package io.sluice.shuffle.internal.spark.write;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.compat.RowChecksums;
import io.sluice.shuffle.internal.compat.Shuffles;
import io.sluice.shuffle.internal.spark.codec.BlockFormat;
import io.sluice.shuffle.internal.spark.codec.RecordEncoder;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.sort.BypassMergeSortShuffleHandle;
import org.apache.spark.shuffle.sort.SerializedShuffleHandle;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.util.collection.OpenHashSet;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product2;
import scala.reflect.ClassTag;

/**
 * Writes a map output with one serializer, one codec state and one data file, however many
 * partitions there are. It needs a serializer and a codec whose output can be joined.
 */
public final class PagedWriter<K, V> extends ShuffleWriter<K, V> {

  private static final int SCRATCH_BYTES = 32 * 1024;

  private final MapTask task;
  private final BlockFormat format;
  private final BlockManager blockManager;
  private final IndexShuffleBlockResolver resolver;
  private final RowChecksums rowChecksums;
  private final PartitionBuffers buffers;
  private final Spills spills;
  private final long[] lengths;

  /**
   * Whether stock Spark would write a file for each partition. It then takes no execution memory,
   * and reports those files as time spent writing, not as spills.
   */
  private final boolean replacesBypass;

  private long recordsSinceSpill;
  private @Nullable MapStatus status;
  private boolean stopped;

  public PagedWriter(
      MapTask task, BlockFormat format, BlockManager blockManager, SortShuffleManager manager) {
    this.task = task;
    this.format = format;
    this.blockManager = blockManager;
    this.resolver = manager.shuffleBlockResolver();
    this.rowChecksums = RowChecksums.of(task.dependency());
    this.lengths = new long[task.dependency().partitioner().numPartitions()];
    this.replacesBypass = task.dependency().shuffleHandle() instanceof BypassMergeSortShuffleHandle;
    PageSource pages =
        replacesBypass
            ? new IdleHeap(SparkEnv.get().memoryManager())
            : new ExecutionPages(task.context().taskMemoryManager(), this::spill);
    this.buffers = new PartitionBuffers(pages, lengths.length, this::spill);
    this.spills = new Spills(() -> blockManager.diskBlockManager().createTempShuffleBlock()._2());
    registerForCleanup(manager);
  }

  /** A serializer or codec of the user's is given only what Spark's own writer would give it. */
  public static boolean takes(ShuffleDependency<?, ?, ?> dependency, BlockFormat format) {
    return dependency.shuffleHandle() instanceof SerializedShuffleHandle<?, ?>
        ? format.claimsToConcatenate(dependency)
        : format.concatenates(dependency) && SortShuffleManager.canUseSerializedShuffle(dependency);
  }

  private void registerForCleanup(SortShuffleManager manager) {
    OpenHashSet<Object> mapIds =
        Shuffles.mapIds(manager)
            .computeIfAbsent(
                task.shuffleId(), unused -> new OpenHashSet<>(ClassTag.apply(long.class)));
    synchronized (mapIds) {
      mapIds.add(task.mapId());
    }
  }

  @Override
  public void write(scala.collection.Iterator<Product2<K, V>> records) throws IOException {
    try (spills) {
      long count = buffer(records);
      long start = System.nanoTime();
      commit(count > 0);
      task.metrics().incWriteTime(System.nanoTime() - start);
      task.metrics().incRecordsWritten(count);
      task.metrics().incBytesWritten(Arrays.stream(lengths).sum());
    } finally {
      buffers.clear();
    }
    status = Shuffles.status(blockManager.shuffleServerId(), lengths, task.mapId(), rowChecksums);
  }

  private long buffer(scala.collection.Iterator<Product2<K, V>> records) throws IOException {
    ShuffleDependency<?, ?, ?> dependency = task.dependency();
    Partitioner partitioner = dependency.partitioner();
    SparkSettings settings = format.settings();
    long count = 0;
    try (RecordEncoder encoder =
        format
            .shortCut(dependency)
            .map(rows -> rows.encoder(dependency.serializer(), buffers))
            .orElseGet(() -> new StreamEncoder(dependency.serializer().newInstance(), buffers))) {
      for (; records.hasNext(); count++) {
        Product2<K, V> record = records.next();
        if (recordsSinceSpill >= settings.spillRecords()
            || buffers.bytes() >= settings.spillBytes()) {
          spill();
        }
        K key = record._1();
        V value = record._2();
        int partition = partitioner.getPartition(key);
        encoder.append(partition, key, value);
        recordsSinceSpill++;
        rowChecksums.update(partition, key, value);
      }
    }
    return count;
  }

  private void spill() throws IOException {
    long start = System.nanoTime();
    long[] run = new long[lengths.length];
    writeBlocks(spills.file(), run, null);
    long bytes = spills.add(run);
    if (replacesBypass) {
      task.metrics().incWriteTime(System.nanoTime() - start);
    } else {
      TaskMetrics metrics = task.context().taskMetrics();
      metrics.incDiskBytesSpilled(bytes);
      metrics.incMemoryBytesSpilled(buffers.heldBytes());
    }
    buffers.clear();
    recordsSinceSpill = 0;
  }

  private void commit(boolean hasData) throws IOException {
    boolean withChecksums = hasData && format.settings().checksumAlgorithm().isPresent();
    long[] checksums = new long[lengths.length];
    File data =
        hasData
            ? resolver.createTempFile(resolver.getDataFile(task.shuffleId(), task.mapId()))
            : null;
    try {
      if (data != null) {
        writeBlocks(data, lengths, checksums);
      }
      resolver.writeMetadataFileAndCommit(
          task.shuffleId(), task.mapId(), lengths, withChecksums ? checksums : new long[0], data);
    } catch (Throwable e) {
      if (data != null) {
        var unused = data.delete();
      }
      throw e;
    }
  }

  /**
   * Appends the buffered partitions to a file.
   *
   * @param checksums null for a spill; the data file gets them, and the spilled pieces too
   */
  private void writeBlocks(File file, long[] blockLengths, long @Nullable [] checksums)
      throws IOException {
    ByteBuffer scratch = ByteBuffer.allocate(SCRATCH_BYTES);
    try (BlockFile out = new BlockFile(file, checksums == null ? null : format.newChecksum());
        BlockEncoder encoder = new BlockEncoder(format, out)) {
      for (int block = 0; block < blockLengths.length; block++) {
        long start = out.position();
        if (checksums != null) {
          spills.copyTo(block, out, scratch);
        }
        if (!buffers.isEmpty(block)) {
          buffers.copyTo(block, encoder.begin(), scratch.array());
          encoder.end();
        }
        blockLengths[block] = out.position() - start;
        if (checksums != null) {
          checksums[block] = out.endBlock();
        }
      }
    }
  }

  @Override
  public Option<MapStatus> stop(boolean success) {
    if (stopped) {
      return Option.empty();
    }
    stopped = true;
    if (!replacesBypass) {
      task.context().taskMetrics().incPeakExecutionMemory(buffers.peakBytes());
    }
    return success ? Option.apply(requireNonNull(status, "nothing was written")) : Option.empty();
  }

  @Override
  public long[] getPartitionLengths() {
    return lengths;
  }
}
