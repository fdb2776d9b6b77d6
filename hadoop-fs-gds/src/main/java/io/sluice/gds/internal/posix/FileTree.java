package io.sluice.gds.internal.posix;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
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
public final class FileTree {
  private static final Logger LOG = LoggerFactory.getLogger(FileTree.class);

  private final FsPermission umask;

  /** The umask is Hadoop's, which applies in place of the process's. */
  public FileTree(FsPermission umask) {
    this.umask = umask;
  }

  public FileOutput create(
      Path file,
      @Nullable FsPermission permission,
      boolean overwrite,
      boolean makeParents,
      boolean checksummed)
      throws IOException {
    Path parent = file.getParent();
    if (parent == null || Files.isDirectory(file)) {
      throw new FileAlreadyExistsException(file + " is a directory");
    }
    if (makeParents) {
      makeParents(parent);
    }
    FsPermission mode =
        Objects.requireNonNullElse(permission, FsPermission.getFileDefault()).applyUMask(umask);
    try {
      Sidecars.dropOrphan(file);
      return createAs(file, file, mode, checksummed);
    } catch (java.nio.file.FileAlreadyExistsException e) {
      if (!overwrite) {
        throw e;
      }
    } catch (FileSystemException e) {
      throw Files.isRegularFile(parent) ? notADirectory(parent) : e;
    }
    return overwrite(file, mode, checksummed);
  }

  /**
   * A file is replaced by a new one. Writers that shared it would mix their bytes under the
   * checksums of one, and a rename that crashed may have committed it under another name.
   */
  private static FileOutput overwrite(Path file, FsPermission mode, boolean checksummed)
      throws IOException {
    try {
      file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
    } catch (NoSuchFileException ignored) {
      // It has just been deleted, or is a link that leads nowhere yet.
    }
    Sidecars.drop(file);
    if (Files.isSymbolicLink(file) && Files.isRegularFile(file)) {
      return overwrite(file.toRealPath(), mode, checksummed);
    } else if (isLinkOrDevice(file)) {
      var channel =
          new UninterruptibleChannel(file, Set.of(WRITE, CREATE, TRUNCATE_EXISTING), atMost(mode));
      return new FileOutput.Created(file, channel, null);
    }
    Path temporary = Sidecars.temporaryBeside(file);
    try {
      return createAs(temporary, file, mode, checksummed);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static boolean isLinkOrDevice(Path file) throws IOException {
    try {
      BasicFileAttributes stat =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return stat.isSymbolicLink() || stat.isOther();
    } catch (NoSuchFileException ignored) {
      return false;
    }
  }

  /** Makes a file under a free name, and moves it over {@code file} if that is another. */
  private static FileOutput createAs(Path name, Path file, FsPermission mode, boolean checksummed)
      throws IOException {
    var channel = new UninterruptibleChannel(name, Set.of(WRITE, CREATE_NEW), atMost(mode));
    try {
      Attributes.setPermission(name, mode);
      if (name.equals(file)) {
        Sidecars.drop(file);
      }
      // A channel does not tell which file it has. If another has taken the name by now, either it
      // has bytes, or its own writer has yet to place a sidecar, which then cancels ours.
      FileVersion created = FileVersion.of(name);
      if (!name.equals(file)) {
        MoveMode.REPLACING.apply(name, file);
        Sidecars.drop(file);
      }
      return new FileOutput.Created(
          file,
          channel,
          checksummed && created.length() == 0 ? new ChecksumWriter(file, created.key()) : null);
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

  public static FileOutput append(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("Cannot append to the directory " + file);
    }
    return new FileOutput.Appended(file);
  }

  public static void truncate(Path file, long length) throws IOException {
    try (var channel = new UninterruptibleChannel(file, Set.of(WRITE))) {
      if (length < 0 || length > channel.size()) {
        throw new IllegalArgumentException(
            "Cannot truncate the %d bytes of %s to %d".formatted(channel.size(), file, length));
      }
      Sidecars.dropThroughLink(file);
      channel.truncate(length);
      Sidecars.dropThroughLink(file);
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

  /**
   * Deletes a directory that holds nothing but the locks and temporary files that a crash leaves.
   */
  private static boolean deleteEmpty(Path directory) throws IOException {
    List<Path> entries = entries(directory);
    if (!entries.stream()
        .allMatch(entry -> NameLock.isLock(entry) || Sidecars.isTemporary(entry))) {
      throw new PathIsNotEmptyDirectoryException(directory.toString());
    }
    entries.forEach(FileTree::deleteAll);
    return Files.deleteIfExists(directory);
  }

  /** Deletes all that it can, and tells whether the path is gone. */
  static boolean deleteAll(Path path) {
    try {
      // An empty directory can go even if it cannot be read.
      if (Files.isDirectory(path, NOFOLLOW_LINKS) && Files.isReadable(path)) {
        entries(path).forEach(FileTree::deleteAll);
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
