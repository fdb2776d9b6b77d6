package io.sluice.gds.internal.spark;

import io.sluice.gds.internal.posix.LocalPaths;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The two names of a local file. */
final class Schemes {
  static final String FILE = "file";

  private Schemes() {}

  static boolean isGds(Path path) {
    return LocalPaths.SCHEME.equalsIgnoreCase(path.toUri().getScheme());
  }

  static boolean isFile(Path path) {
    return FILE.equalsIgnoreCase(path.toUri().getScheme());
  }

  /** The same file under the other scheme, if it is under either. */
  static Optional<Path> alias(Path path) {
    return isGds(path) || isFile(path)
        ? Optional.of(under(isGds(path) ? FILE : LocalPaths.SCHEME, path))
        : Optional.empty();
  }

  static Path under(String scheme, Path path) {
    return new Path(scheme, null, path.toUri().getPath());
  }
}
