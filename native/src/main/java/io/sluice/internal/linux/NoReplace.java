package io.sluice.internal.linux;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Library;
import io.sluice.internal.ffi.NativeAccess;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The rename that NIO lacks: one atomic step that fails if the new name is taken. */
public final class NoReplace {
  private static final boolean CALLABLE =
      NativeAccess.obstacle().isEmpty() && Library.PROCESS.has("renameat2");

  private NoReplace() {}

  /**
   * Fails with the exceptions of {@code Files.move}.
   *
   * @return false, with nothing done, where the mount or the host does not offer it
   */
  public static boolean tryRename(Path source, Path target) throws FileSystemException {
    if (!CALLABLE) {
      return false;
    }
    try (Arena arena = new Arena()) {
      LibC.renameat2(
          LibC.AT_FDCWD,
          FileNames.allocate(arena, source),
          LibC.AT_FDCWD,
          FileNames.allocate(arena, target),
          LibC.RENAME_NOREPLACE);
      return true;
    } catch (ErrnoException e) {
      int errno = e.errno();
      if (errno == LibC.EINVAL || errno == LibC.ENOSYS || errno == LibC.EOPNOTSUPP) {
        return false;
      }
      throw asNio(e, source.toString(), target.toString());
    }
  }

  private static FileSystemException asNio(ErrnoException failure, String source, String target) {
    int errno = failure.errno();
    String reason = failure.getMessage();
    if (errno == LibC.EEXIST) {
      return new FileAlreadyExistsException(source, target, reason);
    } else if (errno == LibC.ENOENT) {
      return new NoSuchFileException(source, target, reason);
    } else if (errno == LibC.EACCES) {
      return new AccessDeniedException(source, target, reason);
    } else if (errno == LibC.EXDEV) {
      return new AtomicMoveNotSupportedException(source, target, reason);
    }
    return new FileSystemException(source, target, reason);
  }
}
