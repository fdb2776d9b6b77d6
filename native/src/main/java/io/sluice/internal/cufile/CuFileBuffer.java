package io.sluice.internal.cufile;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The registration of memory with cuFile, which lets storage write to it without a bounce. */
public final class CuFileBuffer implements AutoCloseable {
  private final MemorySegment base;
  private boolean closed;

  CuFileBuffer(long address, long length) throws CuFileException {
    base = MemorySegment.ofAddress(address);
    try (Arena arena = Arena.ofConfined()) {
      CuFileException.check(
          "cuFileBufRegister", LibCuFile.cuFileBufRegister(arena, base, length, 0));
    }
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try (Arena arena = Arena.ofConfined()) {
        var _ = LibCuFile.cuFileBufDeregister(arena, base);
      }
    }
  }
}
