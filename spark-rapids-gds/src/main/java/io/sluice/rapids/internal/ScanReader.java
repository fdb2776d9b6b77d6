package io.sluice.rapids.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.gds.internal.GdsSettings;
import io.sluice.gds.internal.parquet.Batch;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Gives a task its splits' batches in order: ours from the pipeline, and declined ones from
 * RAPIDS's reader.
 */
final class ScanReader implements PartitionReader<ColumnarBatch> {
  private final ScanFactory scan;
  private final int partition;
  private final Splits splits;
  private final Pipeline pipeline;
  private @Nullable OpenSplit split;
  private @Nullable PartitionReader<ColumnarBatch> output;

  ScanReader(ScanFactory scan, FilePartition partition) {
    this.scan = scan;
    this.partition = partition.index();
    this.splits = new Splits(scan, partition.files());
    this.pipeline = new Pipeline(scan.gpu(), scan.metrics());
  }

  @Override
  @SuppressWarnings("try")
  public boolean next() throws IOException {
    while (output == null || !output.next()) {
      try (var unused = output) {
        output = null;
      }
      if (!advance()) {
        return false;
      }
    }
    if (split != null) {
      scan.metrics().add(ScanMetrics.BATCHES, 1);
    }
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(output).get();
  }

  /** Takes one step, which may or may not bring output. False at the end. */
  private boolean advance() throws IOException {
    TaskContext.get().killTaskIfInterrupted();
    if (split != null) {
      Optional<Batch> batch = split.upcoming(0);
      if (batch.isPresent()) {
        decode(split, batch.get());
      } else {
        scan.metrics().add(ScanMetrics.SPLITS_READ, 1);
        closeSplit();
      }
      return true;
    }
    PartitionedFile[] declined = splits.nextDeclined();
    if (declined.length > 0) {
      output = scan.rapids().createColumnarReader(new FilePartition(partition, declined));
      return true;
    }
    split = splits.next();
    return split != null;
  }

  private void decode(OpenSplit current, Batch batch) throws IOException {
    Optional<Pipeline.Job> following = job(current, 1);
    if (following.isEmpty()) {
      following = splits.peek().flatMap(next -> job(next, 0));
    }
    try {
      output = pipeline.decode(new Pipeline.Job(current, batch), following);
    } catch (IOException | RuntimeException e) {
      TaskContext.get().killTaskIfInterrupted();
      if (current.hasDelivered() || GdsSettings.of(scan.conf()).strict()) {
        throw new IOException(
            "Sluice failed to read " + current.file().toPath() + ": " + e.getMessage(), e);
      }
      splits.handBack(current, e);
      closeSplit();
      return;
    }
    current.advance();
    InputFileBlockHolder.set(
        current.file().urlEncodedPath(), current.file().start(), current.file().length());
  }

  private static Optional<Pipeline.Job> job(OpenSplit split, int skip) {
    return split.upcoming(skip).map(batch -> new Pipeline.Job(split, batch));
  }

  @SuppressWarnings("try")
  private void closeSplit() throws IOException {
    try (var unused = split) {
      split = null;
    }
  }

  @Override
  @SuppressWarnings("try")
  public void close() throws IOException {
    try (splits;
        var lastSplit = split;
        pipeline;
        var lastOutput = output) {
      split = null;
      output = null;
    }
  }
}
