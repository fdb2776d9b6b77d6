package io.sluice.cli;

import io.sluice.gds.GdsFileSystem;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Reaches this host's files through {@code gds://}. */
public final class GdsFiles {
  private GdsFiles() {}

  /** A file system of its own, with settings beyond those of core-site.xml. */
  public static FileSystem gds(Map<String, String> settings) throws IOException {
    Configuration conf = new Configuration();
    conf.set("fs.gds.impl", GdsFileSystem.class.getName());
    settings.forEach(conf::set);
    return FileSystem.newInstance(URI.create("gds:///"), conf);
  }

  public static org.apache.hadoop.fs.Path inHadoop(Path file) {
    return new org.apache.hadoop.fs.Path(null, null, file.toString());
  }
}
