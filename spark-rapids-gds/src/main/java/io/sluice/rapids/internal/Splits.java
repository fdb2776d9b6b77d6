package io.sluice.rapids.internal;

import io.sluice.gds.GdsFileSystem;
import io.sluice.gds.internal.parquet.Declined;
import io.sluice.gds.internal.posix.LocalPaths;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task's splits in their order, each opened and judged when it is first looked at. */
final class Splits implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Splits.class);

  private final ScanFactory scan;
  private final Mounts mounts;
  private final Deque<PartitionedFile> unseen;
  private final List<PartitionedFile> declined = new ArrayList<>();
  private @Nullable FileSystem gds;
  private @Nullable OpenSplit taken;

  Splits(ScanFactory scan, PartitionedFile[] files) {
    this.scan = scan;
    this.mounts = Mounts.of(scan.conf());
    this.unseen = new ArrayDeque<>(List.of(files));
  }

  /**
   * The declined splits that come next, all together, so that RAPIDS can still merge small files.
   */
  PartitionedFile[] nextDeclined() throws IOException {
    lookAhead();
    PartitionedFile[] run = declined.toArray(PartitionedFile[]::new);
    declined.clear();
    return run;
  }

  /** The next split if it is ours. It stays here. */
  Optional<OpenSplit> peek() throws IOException {
    lookAhead();
    return Optional.ofNullable(declined.isEmpty() ? taken : null);
  }

  /** The next split if it is ours, for the caller to close. */
  @Nullable OpenSplit next() throws IOException {
    OpenSplit split = peek().orElse(null);
    if (split != null) {
      taken = null;
    }
    return split;
  }

  /** Gives RAPIDS the split that {@link #next} returned last. */
  void handBack(OpenSplit split, Exception cause) {
    declined.add(0, split.file());
    count(split.file(), cause);
  }

  private void lookAhead() throws IOException {
    while (taken == null && !unseen.isEmpty()) {
      TaskContext.get().killTaskIfInterrupted();
      FileSystem fs = fileSystem();
      PartitionedFile file = unseen.removeFirst();
      long start = System.nanoTime();
      try {
        if (!mounts.contain(file.toPath())) {
          throw new Declined(Declined.Reason.LOCATION, "add its directory to fs.gds.mounts");
        }
        taken = OpenSplit.open(file, fs, scan.spec());
      } catch (IOException | RuntimeException e) {
        // Also for a missing or corrupt file, which RAPIDS then reports or skips as it is set to.
        declined.add(file);
        count(file, e);
      }
      scan.metrics().addTimeSince(ScanMetrics.FILTER_TIME, start);
    }
  }

  /** Not Hadoop's cached one, which would keep the settings of the first query to use it. */
  private FileSystem fileSystem() throws IOException {
    if (gds == null) {
      FileSystem fresh = new GdsFileSystem();
      fresh.initialize(LocalPaths.ROOT, scan.conf());
      gds = fresh;
    }
    return gds;
  }

  private void count(PartitionedFile file, Exception cause) {
    TaskContext.get().killTaskIfInterrupted();
    if (cause instanceof Declined known) {
      scan.metrics().add(ScanMetrics.declined(known.reason()), 1);
      LOG.info("Sluice leaves {} to RAPIDS; {}", file.toPath(), known.getMessage());
    } else {
      scan.metrics().add(ScanMetrics.declined(Declined.Reason.FAILED), 1);
      LOG.warn("Sluice leaves {} to RAPIDS, after a failure", file.toPath(), cause);
    }
  }

  @Override
  @SuppressWarnings("try")
  public void close() throws IOException {
    unseen.clear();
    declined.clear();
    try (var unused = taken) {
      taken = null;
    }
  }
}
