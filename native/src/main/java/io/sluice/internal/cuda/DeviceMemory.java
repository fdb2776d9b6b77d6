package io.sluice.internal.cuda;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;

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
    try (Arena arena = new Arena()) {
      Memory base = arena.allocate(Long.BYTES);
      Memory size = arena.allocate(Long.BYTES);
      return LibCuda.cuMemGetAddressRange_v2(base, size, address) == LibCuda.CUDA_SUCCESS
          ? base.getLong(0) + size.getLong(0)
          : address;
    }
  }

  @Override
  void release(long address) {
    LibCuda.cuMemFree_v2(address);
  }
}
