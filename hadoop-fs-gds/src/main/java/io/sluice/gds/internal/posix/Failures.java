package io.sluice.gds.internal.posix;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;

/** Turns NIO's exceptions into those that Hadoop's callers catch. */
public final class Failures {
  /** NIO has no class for {@code ENOTDIR}, and after a race the files no longer show the cause. */
  private static final String NOT_A_DIRECTORY = "Not a directory";

  private Failures() {}

  /** Of NIO's classes only {@link AccessDeniedException} remains, which Hadoop throws as well. */
  public static IOException explain(Path path, IOException failure) {
    if (!(failure instanceof FileSystemException nio)) {
      return failure;
    }
    IOException explained = translate(path, nio);
    explained.addSuppressed(failure);
    return explained;
  }

  /**
   * As on {@code file:}, a file that cannot be opened is not found, whatever the cause. Spark may
   * take any other exception for a sign that the file is corrupt, and skip it.
   */
  public static FileNotFoundException ofOpening(IOException failure) {
    if (failure instanceof FileNotFoundException notFound) {
      return notFound;
    }
    FileNotFoundException notOpened = new FileNotFoundException(failure.getMessage());
    notOpened.initCause(failure);
    return notOpened;
  }

  private static IOException translate(Path path, FileSystemException nio) {
    if (nio instanceof AccessDeniedException) {
      return new AccessDeniedException(nio.getFile(), nio.getOtherFile(), "Permission denied");
    } else if (nio instanceof java.nio.file.FileAlreadyExistsException) {
      return new FileAlreadyExistsException("File already exists: " + nio.getMessage());
    } else if (nio instanceof DirectoryNotEmptyException) {
      return new PathIsNotEmptyDirectoryException(nio.getFile());
    }
    boolean isMissing =
        nio instanceof NoSuchFileException
            || nio instanceof NotDirectoryException
            || NOT_A_DIRECTORY.equals(nio.getReason())
            || !Files.exists(path);
    return isMissing ? missing(path, nio) : new IOException(nio.getMessage());
  }

  private static FileNotFoundException missing(Path path, FileSystemException failure) {
    if (failure.getOtherFile() != null) {
      return new FileNotFoundException(
          "Cannot rename %s to %s: the source or the target's directory does not exist"
              .formatted(failure.getFile(), failure.getOtherFile()));
    }
    return new FileNotFoundException(
        "File %s does not exist%s"
            .formatted(
                LocalPaths.qualify(path.toString()),
                failure.getReason() == null ? "" : " (" + failure.getReason() + ")"));
  }
}
