package io.sluice.internal.cufile;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.sluice.internal.linux.ErrnoCall;
import io.sluice.internal.linux.OpenFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A file that is registered with cuFile. Threads may share it, but none may read while it closes.
 */
public final class CuFileHandle implements AutoCloseable {
  private static final ErrnoCall READ =
      new ErrnoCall(
          "cuFileRead", LibCuFile.cuFileRead$address(), LibCuFile.cuFileRead$descriptor());

  private volatile @Nullable MemorySegment handle;

  CuFileHandle(OpenFile file) throws CuFileException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment description = CUfileDescr_t.allocate(arena);
      CUfileDescr_t.type(description, LibCuFile.CU_FILE_HANDLE_TYPE_OPAQUE_FD());
      CUfileDescr_t.handle.fd(CUfileDescr_t.handle(description), file.descriptor());
      MemorySegment result = arena.allocate(ADDRESS);
      CuFileException.check(
          "cuFileHandleRegister", LibCuFile.cuFileHandleRegister(arena, result, description));
      handle = result.get(ADDRESS, 0);
    }
  }

  MemorySegment handle() {
    MemorySegment open = handle;
    if (open == null) {
      throw new IllegalStateException("The cuFile handle is closed");
    }
    return open;
  }

  /**
   * Reads to {@code base + skip}. cuFile knows a registered buffer by its base alone.
   *
   * @return the count, which may be short, and is 0 at the end of the file
   */
  public long read(long offset, long length, long base, long skip) throws IOException {
    long count = READ.callForCount(handle(), MemorySegment.ofAddress(base), length, offset, skip);
    if (count < 0) {
      throw new CuFileException("cuFileRead", (int) -count, 0);
    }
    return count;
  }

  @Override
  public synchronized void close() {
    if (handle != null) {
      LibCuFile.cuFileHandleDeregister(handle);
      handle = null;
    }
  }
}
