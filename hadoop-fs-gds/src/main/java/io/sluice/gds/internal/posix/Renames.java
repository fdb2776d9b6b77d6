package io.sluice.gds.internal.posix;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;

/**
 * Hadoop's two kinds of rename. They answer as on {@code file:}, except that neither replaces data
 * unless it is told to, since commits rely on that. The checks here only choose the answer: a race
 * is decided by the {@link MoveMode}.
 */
public final class Renames {
  private Renames() {}

  /** {@code FileSystem}'s rename, which answers false if the name is taken. */
  public static boolean lenient(Path source, Path target, FileTree tree) throws IOException {
    boolean directory = isDirectory(source);
    if (source.equals(target)) {
      return true;
    }
    if (directory) {
      refuseMoveIntoItself(source, target);
    }
    Path name = target;
    if (!Files.isDirectory(target)) {
      tree.makeParents(requireNonNull(target.getParent()));
    } else if (!directory || holdsEntries(target) || Files.isSymbolicLink(target)) {
      name = target.resolve(source.getFileName());
    }
    return directory ? moveDirectory(source, name) : name.equals(source) || moveFile(source, name);
  }

  private static boolean moveFile(Path source, Path name) throws IOException {
    if (Files.exists(name, NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      move(source, name, MoveMode.EXCLUSIVE);
      return true;
    } catch (java.nio.file.FileAlreadyExistsException ignored) {
      return false;
    }
  }

  /** It replaces an empty directory: Spark's catalog makes one before it renames a partition. */
  private static boolean moveDirectory(Path source, Path name) throws IOException {
    refuseMoveIntoItself(source, name);
    try {
      move(source, name, MoveMode.REPLACING);
      return true;
    } catch (FileSystemException e) {
      if (Files.exists(name, NOFOLLOW_LINKS) && !Files.isDirectory(name, NOFOLLOW_LINKS)) {
        throw taken(source, name);
      }
      if (holdsEntries(name) && Files.exists(source)) {
        return false;
      }
      throw e;
    }
  }

  /** {@code FileContext}'s rename, to exactly this name. */
  public static void exact(Path source, Path target, boolean overwrite) throws IOException {
    boolean directory = isDirectory(source);
    if (Files.exists(target, NOFOLLOW_LINKS)) {
      if (directory != Files.isDirectory(target, NOFOLLOW_LINKS)) {
        throw new IOException(
            "Cannot rename %s over %s: only one of them is a directory".formatted(source, target));
      }
      if (!overwrite || source.equals(target)) {
        throw taken(source, target);
      }
    }
    Path parent = target.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      String problem = "Cannot rename " + source + ": there is no directory " + parent;
      throw Files.exists(parent)
          ? new ParentNotDirectoryException(problem)
          : new FileNotFoundException(problem);
    }
    refuseMoveIntoItself(source, target);
    move(source, target, overwrite ? MoveMode.REPLACING : MoveMode.EXCLUSIVE);
  }

  private static boolean isDirectory(Path source) throws IOException {
    return Files.readAttributes(source, BasicFileAttributes.class, NOFOLLOW_LINKS).isDirectory();
  }

  private static boolean holdsEntries(Path directory) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      return entries.iterator().hasNext();
    } catch (IOException | DirectoryIteratorException ignored) {
      return Files.isDirectory(directory); // One that cannot be read may hold anything.
    }
  }

  private static void refuseMoveIntoItself(Path source, Path target) throws IOException {
    if (target.startsWith(source)) {
      throw new IOException("Cannot move " + source + " into itself, as " + target);
    }
  }

  private static IOException taken(Path source, Path target) {
    return new FileAlreadyExistsException(
        "Cannot rename " + source + ": " + target + " already exists");
  }

  private static void move(Path source, Path target, MoveMode move) throws IOException {
    try {
      moveWithinMount(source, target, move);
    } catch (AtomicMoveNotSupportedException ignored) {
      moveBetweenMounts(source, target, move);
    }
  }

  private static void moveWithinMount(Path source, Path target, MoveMode move) throws IOException {
    Optional<Sidecars.Pair> pair = Sidecars.Pair.at(source);
    if (move == MoveMode.REPLACING && !Files.isDirectory(source, NOFOLLOW_LINKS)) {
      Sidecars.drop(target);
    } else {
      Sidecars.dropOrphan(target);
    }
    move.apply(source, target);
    pair.ifPresentOrElse(moved -> moved.follow(target), () -> Sidecars.tryDropping(target));
  }

  /** The target appears whole or not at all, and the source goes only after that. */
  private static void moveBetweenMounts(Path source, Path target, MoveMode move)
      throws IOException {
    Path staging = Files.createTempDirectory(target.getParent(), ".gds-rename");
    try {
      Path copy = staging.resolve("copy");
      Optional<Sidecars.Pair> pair = Sidecars.Pair.at(source);
      copy(source, copy);
      Sidecars.tryChanging(source, sidecar -> copy(sidecar, Sidecars.of(copy)));
      if (pair.isEmpty() || !pair.equals(Sidecars.Pair.at(source))) {
        Sidecars.drop(copy);
      }
      moveWithinMount(copy, target, move);
    } finally {
      FileTree.deleteAll(staging);
    }
    if (!FileTree.deleteAll(source)) {
      throw new IOException(source + " was copied to " + target + ", but cannot be deleted");
    }
    Sidecars.dropOrphan(source);
  }

  private static void copy(Path source, Path target) throws IOException {
    Files.copy(source, target, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
    if (Files.isDirectory(source, NOFOLLOW_LINKS)) {
      for (Path entry : FileTree.entries(source)) {
        copy(entry, target.resolve(entry.getFileName()));
      }
    }
  }
}
