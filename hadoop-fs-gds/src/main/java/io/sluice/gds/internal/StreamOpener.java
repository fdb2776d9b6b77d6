package io.sluice.gds.internal;

import io.sluice.gds.internal.posix.SinkLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;

/** Opens files for one file system, which is built for Java 8 and so cannot hold a record. */
public final class StreamOpener {
  private final GdsSettings settings;
  private final FileSystem.Statistics statistics;

  public StreamOpener(Configuration conf, FileSystem.Statistics statistics) {
    this.settings = GdsSettings.of(conf);
    this.statistics = statistics;
  }

  public FSDataInputStream open(Path file, boolean verify, int bufferSize) throws IOException {
    FSDataInputStream in = GdsDataInputStream.open(file, verify, bufferSize, statistics, settings);
    if (!SinkLogs.contain(file)) {
      return in;
    }
    // A copy can be sought in like any file, and may be larger than the heap.
    try (in) {
      Path copy = Files.createTempFile("gds-log", null);
      try {
        SinkLogs.show(in, copy);
        return GdsDataInputStream.open(copy, false, bufferSize, statistics, settings);
      } finally {
        Files.delete(copy);
      }
    }
  }
}
