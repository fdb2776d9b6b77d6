package io.sluice.internal.cufile;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.linux.OpenFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A file that is registered with cuFile. Threads may share it, but none may read while it closes.
 */
public final class CuFileHandle implements AutoCloseable {

  private volatile @Nullable Memory handle;

  CuFileHandle(OpenFile file) throws CuFileException {
    try (Arena arena = new Arena()) {
      Memory description = CUfileDescr_t.allocate(arena);
      CUfileDescr_t.type(description, LibCuFile.CU_FILE_HANDLE_TYPE_OPAQUE_FD);
      CUfileDescr_t.handle.fd(CUfileDescr_t.handle(description), file.descriptor());
      Memory result = arena.allocate(Long.BYTES);
      CuFileException.check(
          "cuFileHandleRegister", LibCuFile.cuFileHandleRegister(result, description));
      handle = result.getPointer(0);
    }
  }

  Memory handle() {
    Memory open = handle;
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
    long count;
    try {
      count = LibCuFile.cuFileRead(handle(), Memory.at(base), length, offset, skip);
    } catch (ErrnoException e) {
      if (e.errno() <= LibCuFile.CUFILEOP_BASE_ERR) {
        throw e;
      }
      count = -e.errno(); // Its own codes come this way too.
    }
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
