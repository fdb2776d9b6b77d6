package io.sluice.gds.internal.posix;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Set;

/**
 * A file as it was when a stream opened it. Device reads open it again, and must not mix another
 * file's bytes with those that the stream has seen.
 *
 * @param key its device and inode, which no other file can take while the stream is open
 */
public record FileVersion(Path path, Object key, long length, FileTime modified) {
  public record Opened(UninterruptibleChannel channel, FileVersion version) {}

  private static final int ATTEMPTS = 100;

  public static Opened open(Path path) throws IOException {
    try {
      // A channel does not tell which file it has, so see that the name meant one file throughout.
      for (int i = 0; i < ATTEMPTS; i++) {
        FileVersion before = of(path);
        var channel = new UninterruptibleChannel(path, Set.of(StandardOpenOption.READ));
        try {
          if (of(path).key.equals(before.key)) {
            return new Opened(channel, before);
          }
        } catch (IOException e) {
          channel.close();
          throw e;
        }
        channel.close();
      }
    } catch (IOException e) {
      throw Failures.explain(path, e);
    }
    throw new IOException(path + " keeps being replaced while it is opened");
  }

  static FileVersion of(Path path) throws IOException {
    BasicFileAttributes stat = Files.readAttributes(path, BasicFileAttributes.class);
    if (!stat.isRegularFile()) { // Opening a pipe could wait for ever.
      throw new FileNotFoundException(
          path + (stat.isDirectory() ? " is a directory" : " is not a regular file"));
    }
    return new FileVersion(path, stat.fileKey(), stat.size(), stat.lastModifiedTime());
  }

  /** Whether {@code name} leads to this very file, unchanged. */
  boolean isAt(Path name) {
    try {
      return of(name).equals(new FileVersion(name, key, length, modified));
    } catch (IOException ignored) {
      return false;
    }
  }

  /** Throws unless {@code name} leads to this very file, unchanged. */
  public void confirm(Path name) throws IOException {
    FileVersion now;
    try {
      now = of(name);
    } catch (IOException e) {
      throw Failures.explain(name, e);
    }
    if (!now.key.equals(key)) {
      throw changed("replaced");
    } else if (now.length < length) {
      throw changed("truncated");
    } else if (now.length != length || !now.modified.equals(modified)) {
      throw changed("written to");
    }
  }

  public IOException changed(String how) {
    return new IOException(path + " was " + how + " after it was opened. Open it again.");
  }
}
