package io.sluice.gds.internal.posix;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.sluice.internal.linux.NoReplace;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * The two ways to move a file or directory within a mount. Both fail as {@code Files.move} does.
 */
enum MoveMode {
  /** Replaces a file with a file, or an empty directory with a directory. */
  REPLACING,

  /** Of all that race for a name one succeeds, and the rest find that it already exists. */
  EXCLUSIVE;

  void apply(Path source, Path target) throws IOException {
    if (this == REPLACING) {
      Files.move(source, target, ATOMIC_MOVE);
    } else if (!NoReplace.tryRename(source, target) && !tryLinking(source, target)) {
      moveUnderLock(source, target);
    }
  }

  /** The link decides the race. A crash after it leaves the file under both names. */
  private static boolean tryLinking(Path source, Path target) throws IOException {
    if (Files.isDirectory(source, NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      Files.createLink(target, source);
    } catch (FileAlreadyExistsException | NoSuchFileException | AccessDeniedException e) {
      throw e;
    } catch (FileSystemException ignored) {
      return false; // The mount has no hard links, or allows none to another user's file.
    }
    try {
      Files.delete(source);
    } catch (IOException e) {
      // The source cannot go, or another rename has taken it: undo the link. But NFS can report
      // failure for an unlink that it has carried out, so never remove a file's last name.
      if (Files.isSymbolicLink(target) || FileTree.hasOtherNames(target)) {
        Files.deleteIfExists(target);
        throw e;
      }
    }
    return true;
  }

  private static void moveUnderLock(Path source, Path target) throws IOException {
    try (NameLock lock = NameLock.take(target)) {
      refuseIfTaken(target);
      try {
        Files.move(source, lock.name(), ATOMIC_MOVE);
      } catch (FileSystemException e) {
        refuseIfTaken(target);
        if (lock.isLost()) {
          throw new IOException(
              "%s was not renamed, because its lock on %s was lost meanwhile. Try again."
                  .formatted(source, target),
              e);
        }
        throw e;
      }
    }
  }

  private static void refuseIfTaken(Path target) throws FileAlreadyExistsException {
    if (Files.exists(target, NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(target.toString());
    }
  }
}
