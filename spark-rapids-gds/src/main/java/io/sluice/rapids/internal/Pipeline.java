package io.sluice.rapids.internal;

import io.sluice.gds.internal.parquet.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes one batch while the next is read. Between calls no read is in flight, and the one buffer
 * that it holds can be spilled, so the task may give up the GPU as in RAPIDS.
 */
final class Pipeline implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

  /** A batch of a split. */
  record Job(OpenSplit split, Batch batch) {}

  private final Gpu gpu;
  private final ScanMetrics metrics;

  /** The load of the job that comes next, if that has begun. */
  private @Nullable Load loaded;

  Pipeline(Gpu gpu, ScanMetrics metrics) {
    this.gpu = gpu;
    this.metrics = metrics;
  }

  /** Unless this throws, the next call must be for {@code following}, where there is one. */
  PartitionReader<ColumnarBatch> decode(Job job, Optional<Job> following) throws IOException {
    // Only at the first attempt: another means that memory is short.
    Deque<Job> readAhead = new ArrayDeque<>(following.stream().toList());
    try {
      return gpu.withRetry(
          () -> {
            try {
              return attempt(job, readAhead.poll());
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      close();
      throw e.getCause();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private PartitionReader<ColumnarBatch> attempt(Job job, @Nullable Job following)
      throws IOException {
    Load current = loaded != null ? loaded : Load.start(job.split, job.batch, gpu);
    loaded = current;
    current.await(metrics);
    Load ahead = following == null ? null : startAhead(following);
    PartitionReader<ColumnarBatch> rows;
    try {
      rows = current.decode(gpu, metrics);
    } catch (IOException | RuntimeException | Error e) {
      try (ahead) {
        throw e;
      }
    }
    loaded = ahead;
    try {
      current.close();
      settleAhead();
      return rows;
    } catch (IOException | RuntimeException | Error e) {
      try (rows) {
        throw e;
      }
    }
  }

  private @Nullable Load startAhead(Job job) {
    try {
      return Load.start(job.split, job.batch, gpu);
    } catch (IOException e) {
      LOG.debug("Reading ahead failed; that batch will meet the fault in its own turn", e);
      return null;
    }
  }

  private void settleAhead() throws IOException {
    try {
      if (loaded != null) {
        loaded.await(metrics);
      }
    } catch (IOException e) {
      LOG.debug("Reading ahead failed; that batch will meet the fault in its own turn", e);
      close();
    }
  }

  @Override
  @SuppressWarnings("try")
  public void close() throws IOException {
    try (var unused = loaded) {
      loaded = null;
    }
  }
}
