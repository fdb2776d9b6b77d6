package io.sluice.gds.internal.posix;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;

/**
 * Hadoop's two kinds of rename. Within a mount each is one atomic step; between mounts it copies.
 */
public final class Renames {
  private Renames() {}

  /** {@code FileSystem}'s rename, which answers false where it cannot. */
  public static boolean lenient(Path source, Path target) throws IOException {
    if (source.getParent() == null || !Files.exists(source, NOFOLLOW_LINKS)) {
      return false;
    }
    Path name =
        !source.equals(target) && Files.isDirectory(target)
            ? target.resolve(source.getFileName())
            : target;
    if (name.equals(source)) {
      return true;
    }
    if (name.startsWith(source)
        || Files.exists(name, NOFOLLOW_LINKS)
        || !Files.isDirectory(requireNonNull(name.getParent()))) {
      return false;
    }
    move(source, name);
    return true;
  }

  /** {@code FileContext}'s rename, to exactly this name. */
  public static void exact(Path source, Path target, boolean overwrite) throws IOException {
    if (!Files.exists(source, NOFOLLOW_LINKS)) {
      throw new FileNotFoundException("Cannot rename " + source + ", which does not exist");
    }
    if (Files.exists(target, NOFOLLOW_LINKS) && (!overwrite || source.equals(target))) {
      throw new FileAlreadyExistsException(
          "Cannot rename " + source + ": " + target + " already exists");
    }
    Path parent = target.getParent();
    if (parent == null || target.startsWith(source)) {
      throw new IOException("Cannot rename " + source + " to " + target);
    }
    if (!Files.isDirectory(parent)) {
      String problem = "Cannot rename " + source + ": there is no directory " + parent;
      throw Files.exists(parent)
          ? new ParentNotDirectoryException(problem)
          : new FileNotFoundException(problem);
    }
    move(source, target);
  }

  private static void move(Path source, Path target) throws IOException {
    Sidecars.drop(target);
    try {
      Files.move(source, target, ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException _) {
      moveBetweenMounts(source, target);
    } catch (AccessDeniedException e) {
      throw LocalPaths.explain(source, e);
    }
    Sidecars.follow(source, target);
  }

  /** The target appears whole or not at all, and the source goes only after that. */
  private static void moveBetweenMounts(Path source, Path target) throws IOException {
    Path staging = Files.createTempDirectory(target.getParent(), ".gds-rename");
    try {
      copy(source, staging.resolve("copy"));
      Files.move(staging.resolve("copy"), target, ATOMIC_MOVE);
    } finally {
      Tree.deleteAll(staging);
    }
    Tree.deleteAll(source);
  }

  private static void copy(Path source, Path target) throws IOException {
    Files.copy(source, target, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
    if (Files.isDirectory(source, NOFOLLOW_LINKS)) {
      for (Path entry : Tree.entries(source)) {
        copy(entry, target.resolve(entry.getFileName()));
      }
    }
  }
}
