package io.sluice.internal.cuda;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Page-locked host memory, from which the GPU copies by DMA. */
public final class PinnedMemory extends CudaHandle {
  private final long size;

  public PinnedMemory(long size) throws IOException {
    super(Cuda.obtain("cuMemHostAlloc", out -> LibCuda.cuMemHostAlloc(out, size, 0)));
    this.size = size;
  }

  /** The memory, which must not be used once this object is closed. */
  @SuppressWarnings("restricted")
  public MemorySegment segment() {
    return pointer().reinterpret(size);
  }

  @Override
  void release(long address) {
    LibCuda.cuMemFreeHost(MemorySegment.ofAddress(address));
  }
}
