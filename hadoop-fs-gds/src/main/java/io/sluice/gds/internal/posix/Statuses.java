package io.sluice.gds.internal.posix;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.Principal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Describes files with one {@code stat} each. It remembers owners' names, so make one for each
 * request.
 */
public final class Statuses {
  private static final String ATTRIBUTES =
      "unix:mode,uid,gid,size,isDirectory,lastModifiedTime,lastAccessTime";
  private static final int PERMISSION_BITS = 01777;

  private final long blockSize;
  private final Map<Object, String> users = new HashMap<>();
  private final Map<Object, String> groups = new HashMap<>();

  public Statuses(long blockSize) {
    this.blockSize = blockSize;
  }

  /**
   * Follows symbolic links. As on {@code file:}, what lies in a directory that may not be entered
   * is not found, which lets a glob pass by such a directory.
   */
  public FileStatus of(Path file) throws IOException {
    try {
      return stat(file);
    } catch (AccessDeniedException e) {
      throw new FileNotFoundException(e.getMessage());
    }
  }

  private FileStatus stat(Path file) throws IOException {
    try {
      Map<String, Object> stat = Files.readAttributes(file, ATTRIBUTES);
      return new FileStatus(
          get(stat, "size", Long.class),
          get(stat, "isDirectory", Boolean.class),
          1,
          blockSize,
          get(stat, "lastModifiedTime", FileTime.class).toMillis(),
          get(stat, "lastAccessTime", FileTime.class).toMillis(),
          new FsPermission((short) (get(stat, "mode", Integer.class) & PERMISSION_BITS)),
          name(users, get(stat, "uid", Integer.class), file, "unix:owner"),
          name(groups, get(stat, "gid", Integer.class), file, "unix:group"),
          LocalPaths.qualify(file.toString()));
    } catch (IOException e) {
      throw Failures.explain(file, e);
    }
  }

  public FileStatus[] list(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return new FileStatus[] {of(path)};
    }
    List<FileStatus> statuses = new ArrayList<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(path, entry -> !Sidecars.isSidecar(entry))) {
      for (Path entry : entries) {
        LocalPaths.checkSpelling(entry);
        try {
          statuses.add(statEntry(entry));
        } catch (FileNotFoundException ignored) {
          // Deleted meanwhile, or a dangling link.
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return statuses.toArray(FileStatus[]::new);
  }

  /** A link may lead out of reach, but a directory that hides its entries must not seem empty. */
  private FileStatus statEntry(Path entry) throws IOException {
    try {
      return stat(entry);
    } catch (AccessDeniedException e) {
      if (Files.isSymbolicLink(entry)) {
        throw new FileNotFoundException(e.getMessage());
      }
      throw e;
    }
  }

  private static <T> T get(Map<String, Object> stat, String name, Class<T> type) {
    return type.cast(requireNonNull(stat.get(name)));
  }

  private static String name(Map<Object, String> known, Integer id, Path file, String attribute)
      throws IOException {
    String name = known.get(id);
    if (name == null) {
      name = ((Principal) Files.getAttribute(file, attribute)).getName();
      known.put(id, name);
    }
    return name;
  }
}
