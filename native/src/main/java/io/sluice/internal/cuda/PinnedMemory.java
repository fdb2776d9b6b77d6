package io.sluice.internal.cuda;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;

/** Page-locked host memory, from which the GPU copies by DMA. */
public final class PinnedMemory implements AutoCloseable {
  private final Arena arena = new Arena();
  private final Memory memory;

  public PinnedMemory(long size) throws IOException {
    long address = Cuda.obtain("cuMemHostAlloc", out -> LibCuda.cuMemHostAlloc(out, size, 0));
    memory = arena.adopt(address, size, () -> LibCuda.cuMemFreeHost(Memory.at(address)));
  }

  public Memory segment() {
    return memory;
  }

  @Override
  public void close() {
    arena.close();
  }
}
