package io.sluice.gds.internal.posix;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Creates, changes and deletes files and directories.
 *
 * @param umask Hadoop's, which applies in place of the process's
 */
public record Tree(FsPermission umask) {
  public FileChannel create(
      Path file, @Nullable FsPermission permission, boolean overwrite, boolean makeParents)
      throws IOException {
    Path parent = file.getParent();
    if (parent == null || Files.isDirectory(file)) {
      throw new FileAlreadyExistsException(file + " is a directory");
    }
    if (makeParents) {
      makeParents(parent);
    }
    if (overwrite) {
      Sidecars.drop(file);
    }
    FsPermission mode =
        Objects.requireNonNullElse(permission, FsPermission.getFileDefault()).applyUMask(umask);
    FileChannel channel;
    try {
      channel =
          FileChannel.open(
              file,
              overwrite ? Set.of(WRITE, CREATE, TRUNCATE_EXISTING) : Set.of(WRITE, CREATE_NEW),
              atMost(mode));
    } catch (java.nio.file.FileAlreadyExistsException _) {
      throw new FileAlreadyExistsException("File already exists: " + file);
    } catch (NoSuchFileException | AccessDeniedException e) {
      throw LocalPaths.explain(file, e);
    } catch (IOException e) {
      throw Files.isDirectory(parent) ? e : notADirectory(parent);
    }
    try {
      Sidecars.drop(file); // Left by an earlier file of this name.
      Attributes.setPermission(file, mode);
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  public void makeDirectories(Path directory, @Nullable FsPermission permission)
      throws IOException {
    if (Files.isDirectory(directory)) {
      return;
    }
    makeParents(requireNonNull(directory.getParent()));
    FsPermission mode =
        Objects.requireNonNullElse(permission, FsPermission.getDirDefault()).applyUMask(umask);
    try {
      Files.createDirectory(directory, atMost(mode));
      Attributes.setPermission(directory, mode);
    } catch (java.nio.file.FileAlreadyExistsException _) {
      if (!Files.isDirectory(directory)) { // Otherwise another task has just made it.
        throw new FileAlreadyExistsException(directory + " exists, and is not a directory");
      }
    } catch (AccessDeniedException e) {
      throw LocalPaths.explain(directory, e);
    }
  }

  private void makeParents(Path parent) throws IOException {
    try {
      makeDirectories(parent, null);
    } catch (FileAlreadyExistsException _) {
      throw notADirectory(parent);
    }
  }

  private static IOException notADirectory(Path parent) {
    return new ParentNotDirectoryException(parent + " is not a directory");
  }

  /** So that a private file is never open to others, not even until its mode is set. */
  private static FileAttribute<Set<PosixFilePermission>> atMost(FsPermission mode) {
    return PosixFilePermissions.asFileAttribute(
        PosixFilePermissions.fromString(
            mode.getUserAction().SYMBOL
                + mode.getGroupAction().SYMBOL
                + mode.getOtherAction().SYMBOL));
  }

  public static FileChannel append(Path file) throws IOException {
    try {
      Sidecars.drop(file);
      return FileChannel.open(file, APPEND);
    } catch (IOException e) {
      throw LocalPaths.explain(file, e);
    }
  }

  public static void truncate(Path file, long length) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      if (length < 0 || length > channel.size()) {
        throw new IllegalArgumentException(
            "Cannot truncate the %d bytes of %s to %d".formatted(channel.size(), file, length));
      }
      Sidecars.drop(file);
      channel.truncate(length);
    } catch (IOException e) {
      throw LocalPaths.explain(file, e);
    }
  }

  /**
   * Deletes a link, never what it points to. Returns false for the root, and for a missing path.
   */
  public static boolean delete(Path path, boolean recursive) throws IOException {
    if (path.getParent() == null || !Files.exists(path, NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
        Sidecars.drop(path);
        return Files.deleteIfExists(path);
      }
      if (recursive) {
        deleteAll(path);
      } else {
        deleteEmpty(path);
      }
      return true;
    } catch (AccessDeniedException e) {
      throw LocalPaths.explain(path.resolve(e.getFile()), e);
    }
  }

  /** Deletes a directory that holds nothing but sidecars, and so is listed as empty. */
  static void deleteEmpty(Path directory) throws IOException {
    List<Path> entries = entries(directory);
    if (!entries.stream()
        .allMatch(entry -> Sidecars.isSidecar(entry) && Files.isRegularFile(entry))) {
      throw new PathIsNotEmptyDirectoryException(directory.toString());
    }
    for (Path sidecar : entries) {
      Files.deleteIfExists(sidecar);
    }
    Files.deleteIfExists(directory);
  }

  static void deleteAll(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      for (Path entry : entries(path)) {
        deleteAll(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  static List<Path> entries(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    } catch (NoSuchFileException _) {
      return List.of(); // Another task is deleting it too.
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
