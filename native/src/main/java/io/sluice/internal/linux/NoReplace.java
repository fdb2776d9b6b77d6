package io.sluice.internal.linux;

import java.lang.foreign.Arena;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The rename that NIO lacks: one atomic step that fails if the new name is taken. */
public final class NoReplace {
  private static final @Nullable ErrnoCall RENAMEAT2 = link();

  private NoReplace() {}

  private static @Nullable ErrnoCall link() {
    try {
      return new ErrnoCall("renameat2", LibC.renameat2$address(), LibC.renameat2$descriptor());
    } catch (LinkageError | IllegalCallerException _) {
      return null; // This libc is too old, or the JVM denies native access.
    }
  }

  /**
   * Fails with the exceptions of {@code Files.move}.
   *
   * @return false, with nothing done, where the mount or the host does not offer it
   */
  public static boolean tryRename(Path source, Path target) throws FileSystemException {
    if (RENAMEAT2 == null) {
      return false;
    }
    try (Arena arena = Arena.ofConfined()) {
      RENAMEAT2.call(
          LibC.AT_FDCWD(),
          FileNames.allocate(arena, source),
          LibC.AT_FDCWD(),
          FileNames.allocate(arena, target),
          LibC.RENAME_NOREPLACE());
      return true;
    } catch (ErrnoException e) {
      int errno = e.errno();
      if (errno == LibC.EINVAL() || errno == LibC.ENOSYS() || errno == LibC.EOPNOTSUPP()) {
        return false;
      }
      throw asNio(e, source.toString(), target.toString());
    }
  }

  private static FileSystemException asNio(ErrnoException failure, String source, String target) {
    int errno = failure.errno();
    String reason = failure.getMessage();
    if (errno == LibC.EEXIST()) {
      return new FileAlreadyExistsException(source, target, reason);
    } else if (errno == LibC.ENOENT()) {
      return new NoSuchFileException(source, target, reason);
    } else if (errno == LibC.EACCES()) {
      return new AccessDeniedException(source, target, reason);
    } else if (errno == LibC.EXDEV()) {
      return new AtomicMoveNotSupportedException(source, target, reason);
    }
    return new FileSystemException(source, target, reason);
  }
}
