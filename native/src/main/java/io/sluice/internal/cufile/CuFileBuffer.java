package io.sluice.internal.cufile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Memory;

/** The registration of memory with cuFile, which lets storage write to it without a bounce. */
public final class CuFileBuffer implements AutoCloseable {
  private final Memory base;

  @GuardedBy("this")
  private boolean closed;

  CuFileBuffer(long address, long length) throws CuFileException {
    base = Memory.at(address);
    CuFileException.check("cuFileBufRegister", LibCuFile.cuFileBufRegister(base, length, 0));
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      LibCuFile.cuFileBufDeregister(base);
    }
  }
}
