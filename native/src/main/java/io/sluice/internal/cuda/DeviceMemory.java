package io.sluice.internal.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** An allocation on the GPU. */
public final class DeviceMemory extends CudaHandle {
  public DeviceMemory(long size) throws IOException {
    super(Cuda.obtain("cuMemAlloc", out -> LibCuda.cuMemAlloc_v2(out, size)));
  }

  public long address() {
    return value();
  }

  /** Where the allocation that holds an address ends, or the address itself if none does. */
  public static long endOfAllocation(long address) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment base = arena.allocate(JAVA_LONG);
      MemorySegment size = arena.allocate(JAVA_LONG);
      return LibCuda.cuMemGetAddressRange_v2(base, size, address) == LibCuda.CUDA_SUCCESS()
          ? base.get(JAVA_LONG, 0) + size.get(JAVA_LONG, 0)
          : address;
    }
  }

  @Override
  void release(long address) {
    LibCuda.cuMemFree_v2(address);
  }
}
