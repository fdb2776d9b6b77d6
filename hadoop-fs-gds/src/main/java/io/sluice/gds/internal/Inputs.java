package io.sluice.gds.internal;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;

/** Opens files for one file system, which is built for Java 8 and so cannot hold a record. */
public final class Inputs {
  private final GdsSettings settings;
  private final FileSystem.Statistics statistics;

  public Inputs(Configuration conf, FileSystem.Statistics statistics) {
    this.settings = GdsSettings.of(conf);
    this.statistics = statistics;
  }

  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return GdsDataInputStream.open(file, bufferSize, statistics, settings);
  }
}
