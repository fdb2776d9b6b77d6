package io.sluice.gds.internal.posix;

import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Converts between Hadoop's paths and NIO's. Both hold decoded names, so nothing is decoded here.
 */
public final class LocalPaths {
  public static final String SCHEME = "gds";
  public static final URI ROOT = URI.create("gds:///");

  private LocalPaths() {}

  public static org.apache.hadoop.fs.Path qualify(String absolutePath) {
    return new org.apache.hadoop.fs.Path(SCHEME, null, absolutePath);
  }

  public static Path toLocal(org.apache.hadoop.fs.Path absolute) throws IOException {
    try {
      return Path.of(absolute.toUri().getPath());
    } catch (InvalidPathException e) {
      throw unspellable(e.getInput(), e);
    }
  }

  /** Refuses a listed file whose name would not lead back to it. */
  static void checkSpelling(Path listed) throws IOException {
    String name = listed.toString();
    if (name.indexOf('\uFFFD') >= 0 && !toLocal(qualify(name)).equals(listed)) {
      throw unspellable(name, null);
    }
  }

  private static IOException unspellable(String name, @Nullable Exception cause) {
    return new IOException(
        "Java cannot spell the file name '%s' in %s. Start it in the names' own locale, such as LC_ALL=C.UTF-8, or rename the file."
            .formatted(name, System.getProperty("sun.jnu.encoding")),
        cause);
  }

  public static void refuseHost(URI uri) {
    String host = uri.getAuthority();
    if (SCHEME.equalsIgnoreCase(uri.getScheme()) && host != null && !host.isEmpty()) {
      throw new IllegalArgumentException(
          "gds://%1$s%2$s names the host '%1$s', but gds:// has no hosts. Did you mean gds:///%1$s%2$s?"
              .formatted(host, uri.getPath()));
    }
  }
}
