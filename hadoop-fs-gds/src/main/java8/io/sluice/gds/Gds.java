package io.sluice.gds;

import io.sluice.gds.internal.posix.LocalPaths;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** {@code gds://} for {@code FileContext}. Name it in {@code fs.AbstractFileSystem.gds.impl}. */
public final class Gds extends DelegateToFileSystem {
  public Gds(URI uri, Configuration conf) throws IOException, URISyntaxException {
    super(uri, new GdsFileSystem(), conf, LocalPaths.SCHEME, false);
  }

  /** The inherited method deletes the target first, so that a crash could leave neither file. */
  @Override
  public void renameInternal(Path source, Path target, boolean overwrite) throws IOException {
    ((GdsFileSystem) fsImpl)
        .rename(source, target, overwrite ? Options.Rename.OVERWRITE : Options.Rename.NONE);
  }

  /** POSIX allows what HDFS does not, such as colons. */
  @Override
  public boolean isValidName(String name) {
    return true;
  }
}
