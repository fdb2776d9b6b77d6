package io.sluice.rapids.internal;

import io.sluice.gds.DeviceReadable;
import io.sluice.gds.internal.GdsDataInputStream;
import io.sluice.gds.internal.parquet.Batch;
import io.sluice.gds.internal.parquet.Chunk;
import io.sluice.gds.internal.parquet.Declined;
import io.sluice.gds.internal.parquet.ParquetSplit;
import io.sluice.gds.internal.parquet.RowGroup;
import io.sluice.gds.internal.posix.LocalPaths;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.statistics.StreamStatisticNames;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/** A split that we have taken: its open file, and the batches that are still to be read. */
final class OpenSplit implements AutoCloseable {
  private final PartitionedFile file;
  private final GdsDataInputStream stream;
  private final Deque<Batch> batches = new ArrayDeque<>();
  private MessageType schema = new MessageType("none");
  private boolean hasDelivered;
  private long bytesReported;

  private OpenSplit(PartitionedFile file, GdsDataInputStream stream) {
    this.file = file;
    this.stream = stream;
  }

  static OpenSplit open(PartitionedFile file, FileSystem gds, ScanSpec spec) throws IOException {
    OpenSplit split =
        new OpenSplit(
            file,
            (GdsDataInputStream) gds.open(LocalPaths.qualify(file.toPath().toUri().getPath())));
    try {
      split.plan(spec, gds.getConf());
      return split;
    } catch (IOException | RuntimeException e) {
      split.close();
      throw e;
    }
  }

  private void plan(ScanSpec spec, Configuration conf) throws IOException {
    ParquetSplit parquet =
        new ParquetSplit(stream, stream.length(), file.start(), file.length(), conf);
    schema = Admission.admit(parquet.metadata(), spec);
    List<RowGroup> rowGroups =
        parquet.select(Admission.leaves(schema), spec.predicate(parquet.metadata()));
    if (!new Batch(rowGroups).chunks().stream().allMatch(Chunk::isAsTheFooterSays)) {
      throw new Declined(Declined.Reason.DAMAGED, "its footer understates the size of a chunk");
    }
    batches.addAll(Batch.cut(rowGroups, spec.batchBytes(), spec.batchRows()));
    if (spec.skipsBadFiles() && batches.size() > 1) {
      throw new Declined(
          Declined.Reason.SKIPPABLE,
          "after a first batch, a fault of ours could pass for a corrupt file, and lose rows");
    }
  }

  PartitionedFile file() {
    return file;
  }

  DeviceReadable stream() {
    return stream;
  }

  MessageType schema() {
    return schema;
  }

  /** The batch that comes after {@code skip} others, if there is one. */
  Optional<Batch> upcoming(int skip) {
    return batches.stream().skip(skip).findFirst();
  }

  /** Notes that the next batch is decoded, after which RAPIDS can no longer take the split over. */
  void advance() {
    batches.removeFirst();
    hasDelivered = true;
  }

  boolean hasDelivered() {
    return hasDelivered;
  }

  /** Adds what has been read since the last call to the task's input. */
  void reportBytes() {
    long bytes =
        stream
            .getIOStatistics()
            .counters()
            .getOrDefault(StreamStatisticNames.STREAM_READ_BYTES, 0L);
    TaskContext.get().taskMetrics().inputMetrics().incBytesRead(bytes - bytesReported);
    bytesReported = bytes;
  }

  @Override
  public void close() throws IOException {
    reportBytes();
    stream.close();
  }
}
