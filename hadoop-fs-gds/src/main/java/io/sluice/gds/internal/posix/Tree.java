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
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates, changes and deletes files and directories. */
public final class Tree {
  private static final Logger LOG = LoggerFactory.getLogger(Tree.class);

  private final FsPermission umask;

  /** The umask is Hadoop's, which applies in place of the process's. */
  public Tree(FsPermission umask) {
    this.umask = umask;
  }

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
      if (hasOtherNames(file)) { // A rename that crashed may have committed it under another.
        Files.deleteIfExists(file);
      }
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
    } catch (FileSystemException e) {
      throw Files.isRegularFile(parent) ? notADirectory(parent) : e;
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

  static boolean hasOtherNames(Path file) {
    Map<String, Object> cached = statOfRegularFile(file);
    if (cached.isEmpty()) {
      return false;
    }
    try {
      // NFS and FUSE cache the count of links, until a change brings fresh attributes back.
      Files.setAttribute(file, "unix:mode", cached.get("mode"));
    } catch (IOException ignored) {
      // It is another user's, so the cached count must do.
    }
    return statOfRegularFile(file).get("nlink") instanceof Integer links && links > 1;
  }

  /** Empty for anything else. One call, since a directory may take the name at any moment. */
  private static Map<String, Object> statOfRegularFile(Path file) {
    try {
      Map<String, Object> stat =
          Files.readAttributes(file, "unix:isRegularFile,mode,nlink", NOFOLLOW_LINKS);
      return Objects.equals(stat.get("isRegularFile"), true) ? stat : Map.of();
    } catch (IOException ignored) {
      return Map.of();
    }
  }

  /**
   * Answers false where the mount refuses, as {@code file:} does. Spark relies on that when it
   * starts with a warehouse that it may not write to.
   */
  public boolean tryMakingDirectories(Path directory, @Nullable FsPermission permission)
      throws IOException {
    try {
      makeDirectories(directory, permission);
      return true;
    } catch (FileSystemException e) {
      LOG.warn("Cannot make the directory {}: {}", directory, e.toString());
      return false;
    }
  }

  private void makeDirectories(Path directory, @Nullable FsPermission permission)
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
    } catch (java.nio.file.FileAlreadyExistsException ignored) {
      // Otherwise another task has just made it.
      if (!Files.isDirectory(directory)) {
        throw Files.exists(directory, NOFOLLOW_LINKS)
            ? new FileAlreadyExistsException(directory + " exists, and is not a directory")
            : new NoSuchFileException(directory.toString(), null, "deleted meanwhile");
      }
    }
  }

  void makeParents(Path parent) throws IOException {
    try {
      makeDirectories(parent, null);
    } catch (FileAlreadyExistsException ignored) {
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
    Sidecars.drop(file);
    return FileChannel.open(file, APPEND);
  }

  public static void truncate(Path file, long length) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      if (length < 0 || length > channel.size()) {
        throw new IllegalArgumentException(
            "Cannot truncate the %d bytes of %s to %d".formatted(channel.size(), file, length));
      }
      Sidecars.drop(file);
      channel.truncate(length);
    }
  }

  /**
   * Deletes a link, never what it points to. Returns false for the root and for a missing path, and
   * as {@code file:} does if something stays: a job's commit deletes what a straggler still writes
   * to.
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
      return recursive ? deleteAll(path) : deleteEmpty(path);
    } catch (FileSystemException e) {
      return isGoneDespite(path, e);
    }
  }

  /** Deletes a directory that holds nothing but sidecars and locks, and so is listed as empty. */
  private static boolean deleteEmpty(Path directory) throws IOException {
    List<Path> entries = entries(directory);
    if (!entries.stream()
        .allMatch(
            entry ->
                NameLock.isLock(entry)
                    || (Sidecars.isSidecar(entry) && Files.isRegularFile(entry)))) {
      throw new PathIsNotEmptyDirectoryException(directory.toString());
    }
    entries.forEach(Tree::deleteAll);
    return Files.deleteIfExists(directory);
  }

  /** Deletes all that it can, and tells whether the path is gone. */
  static boolean deleteAll(Path path) {
    try {
      // An empty directory can go even if it cannot be read.
      if (Files.isDirectory(path, NOFOLLOW_LINKS) && Files.isReadable(path)) {
        entries(path).forEach(Tree::deleteAll);
      }
      Files.deleteIfExists(path);
      return true;
    } catch (IOException e) {
      return isGoneDespite(path, e);
    }
  }

  private static boolean isGoneDespite(Path path, IOException failure) {
    if (Files.notExists(path, NOFOLLOW_LINKS)) {
      return true;
    }
    LOG.warn("Cannot delete {}: {}", path, failure.toString());
    return false;
  }

  static List<Path> entries(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    } catch (NoSuchFileException | NotDirectoryException ignored) {
      return List.of(); // Another task has deleted or replaced it.
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
