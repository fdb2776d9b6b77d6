package io.sluice.rapids.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.gds.internal.GdsSettings;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.SparkUpgradeException;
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
  private final SplitQueue splits;
  private final DecodePipeline pipeline;
  private @Nullable SplitGroup group;
  private @Nullable PartitionReader<ColumnarBatch> output;

  ScanReader(ScanFactory scan, FilePartition partition) {
    this.scan = scan;
    this.partition = partition.index();
    this.splits = new SplitQueue(scan, partition.files());
    this.pipeline = new DecodePipeline(scan.gpu(), scan.metrics());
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
    if (group != null) {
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
    if (group != null) {
      Optional<DecodeJob> job = group.upcoming(0);
      if (job.isPresent()) {
        decode(group, job.get());
      } else {
        scan.metrics().add(ScanMetrics.SPLITS_READ, group.files().size());
        closeGroup();
      }
      return true;
    }
    SplitRun run = splits.next();
    if (run instanceof SplitRun.OfRapids declined) {
      output =
          scan.rapids()
              .createColumnarReader(
                  new FilePartition(partition, declined.files().toArray(PartitionedFile[]::new)));
    } else {
      group = (SplitGroup) run;
    }
    return run != null;
  }

  private void decode(SplitGroup current, DecodeJob job) throws IOException {
    PartitionedFile file = job.first().file();
    Optional<DecodeJob> following = current.upcoming(1);
    if (following.isEmpty()) {
      following = splits.peek().flatMap(next -> next.upcoming(0));
    }
    try {
      output = pipeline.decode(job, following);
    } catch (IOException | RuntimeException e) {
      TaskContext.get().killTaskIfInterrupted();
      if (!current.hasDelivered() && !GdsSettings.of(scan.conf()).strict()) {
        splits.handBack(current, e);
        closeGroup();
        return;
      }
      if (e instanceof SparkUpgradeException ambiguousDate) {
        throw ambiguousDate;
      }
      String others = job.parts().size() > 1 ? ", or a file that was joined to it" : "";
      throw new IOException(
          "Sluice failed to read " + file.toPath() + others + ": " + e.getMessage(), e);
    }
    current.advance();
    InputFileBlockHolder.set(file.urlEncodedPath(), file.start(), file.length());
  }

  @SuppressWarnings("try")
  private void closeGroup() throws IOException {
    try (var unused = group) {
      group = null;
    }
  }

  @Override
  @SuppressWarnings("try")
  public void close() throws IOException {
    try (splits;
        var lastGroup = group;
        pipeline;
        var lastOutput = output) {
      group = null;
      output = null;
    }
  }
}
