package io.sluice.shuffle.internal.write;

import io.sluice.shuffle.internal.conf.SparkSettings;
import io.sluice.shuffle.internal.format.BlockFormat;
import io.sluice.shuffle.internal.format.RecordEncoder;
import io.sluice.shuffle.internal.format.lz4.Lz4;
import io.sluice.shuffle.internal.format.packing.RowPacker;
import io.sluice.shuffle.internal.shim.RowSerializers;
import java.io.IOException;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.security.CryptoStreamUtils;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.sort.BypassMergeSortShuffleHandle;
import org.jspecify.annotations.Nullable;

/** Records that are serialized as they come, into pages. */
final class PendingBytes implements PendingRecords {
  private static final int SCRATCH_BYTES = 32 * 1024;

  /** Packed blocks are shorter than stock Spark's, so they come with an estimate of those. */
  private record Packing(RowPacker packer, StockSizes stockSizes) {}

  private final MapTask task;
  private final BlockFormat format;
  private final SparkSettings settings;
  private final int partitions;
  private final PartitionBuffers buffers;
  private final Spills spills;
  private final RecordEncoder encoder;
  private final @Nullable Packing packing;
  private final byte[] scratch = new byte[SCRATCH_BYTES];

  /**
   * Whether stock Spark would write a file for each partition. It then takes no execution memory,
   * and reports those files as time spent writing, not as spills.
   */
  private final boolean replacesBypass;

  private long records;
  private long recordsAtSpill;
  private long spilledRawBytes;

  PendingBytes(MapTask task, BlockFormat format) {
    SparkEnv env = SparkEnv.get();
    this.task = task;
    this.format = format;
    this.settings = format.settings();
    this.partitions = task.dependency().partitioner().numPartitions();
    this.replacesBypass = task.dependency().shuffleHandle() instanceof BypassMergeSortShuffleHandle;
    PageSource pages =
        replacesBypass
            ? new HeapPages(env.memoryManager())
            : new ExecutionPages(task.context().taskMemoryManager(), this::spill);
    this.buffers = new PartitionBuffers(pages, partitions, this::spill);
    this.spills =
        new Spills(() -> env.blockManager().diskBlockManager().createTempShuffleBlock()._2());
    this.encoder = newEncoder(task.dependency());
    this.packing = format.packs(task.dependency()) ? newPacking() : null;
  }

  private Packing newPacking() {
    int cipherBytes = settings.encrypted() ? CryptoStreamUtils.IV_LENGTH_IN_BYTES() : 0;
    return new Packing(
        new RowPacker(RowSerializers.fields(task.dependency().serializer())),
        new StockSizes(
            buffers,
            partitions,
            settings.lz4FrameBytes(),
            Lz4.HEADER_BYTES + cipherBytes,
            task.context().partitionId()));
  }

  /** A serializer of the user's is given only what Spark's own writer would give it. */
  private RecordEncoder newEncoder(ShuffleDependency<?, ?, ?> dependency) {
    Serializer serializer = dependency.serializer();
    return format
        .shortCut(dependency)
        .map(rows -> rows.encoder(serializer, buffers))
        .orElseGet(
            () ->
                replacesBypass && !BlockFormat.relocates(serializer)
                    ? new SeparateStreams(serializer.newInstance(), buffers, partitions)
                    : new SharedStream(serializer.newInstance(), buffers));
  }

  @Override
  public void add(int partition, Object key, Object value) throws IOException {
    if (records - recordsAtSpill >= settings.spillRecords()
        || buffers.bytes() >= settings.spillBytes()) {
      spill();
    }
    encoder.append(partition, key, value);
    records++;
  }

  private void spill() throws IOException {
    long start = System.nanoTime();
    long[] run = new long[partitions];
    try (BlockFile out = new BlockFile(spills.file(), null);
        BlockEncoder piece = new BlockEncoder(format, out)) {
      for (int partition = 0; partition < partitions; partition++) {
        long offset = out.position();
        writeBuffered(partition, piece);
        piece.end();
        run[partition] = out.position() - offset;
      }
    }
    long bytes = spills.add(run);
    if (packing != null) {
      packing.stockSizes.addBuffered();
    }
    if (replacesBypass) {
      task.metrics().incWriteTime(System.nanoTime() - start);
    } else {
      TaskMetrics metrics = task.context().taskMetrics();
      metrics.incDiskBytesSpilled(bytes);
      metrics.incMemoryBytesSpilled(buffers.heldBytes());
    }
    spilledRawBytes += buffers.bytes();
    buffers.clear();
    recordsAtSpill = records;
  }

  @Override
  public void finish() {
    encoder.finish();
  }

  @Override
  public void write(int partition, BlockEncoder block) throws IOException {
    spills.forEachPiece(partition, piece -> block.append(piece, scratch));
    writeBuffered(partition, block);
  }

  private void writeBuffered(int partition, BlockEncoder block) throws IOException {
    if (buffers.isEmpty(partition)) {
      return;
    }
    if (packing == null) {
      buffers.copyTo(partition, block.content(), scratch);
    } else {
      long before = block.compressedBytes();
      packing.packer.begin(block.content(), buffers.restOfRow(partition));
      buffers.copyTo(partition, packing.packer, scratch);
      packing.packer.end();
      block.endUnmarked();
      packing.stockSizes.encoded(partition, block.compressedBytes() - before);
    }
  }

  @Override
  public long[] stockSizes(long[] lengths) {
    if (packing == null) {
      return lengths;
    }
    packing.stockSizes.addBuffered();
    return packing.stockSizes.sizes();
  }

  @Override
  public long records() {
    return records;
  }

  @Override
  public long rawBytes() {
    return spilledRawBytes + buffers.bytes();
  }

  @Override
  public void close() throws IOException {
    if (!replacesBypass) {
      task.context().taskMetrics().incPeakExecutionMemory(buffers.peakBytes());
    }
    try (spills;
        encoder) {
      buffers.clear();
    }
  }
}
