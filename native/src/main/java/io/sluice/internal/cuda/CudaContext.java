package io.sluice.internal.cuda;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;

/** A context that someone else owns, or that lives as long as the process. */
public record CudaContext(long handle) {
  private static final int NAME_BYTES = 256;

  public static CudaContext current() throws IOException {
    Cuda.load();
    long handle = Cuda.obtain("cuCtxGetCurrent", LibCuda::cuCtxGetCurrent);
    if (handle == 0) {
      throw new IOException(
          "This thread has no CUDA context. Call cudaSetDevice or cuCtxSetCurrent on it first.");
    }
    return new CudaContext(handle);
  }

  /** The primary context of the first visible GPU, which the CUDA runtime uses too. */
  public static CudaContext primary() throws IOException {
    int device = firstDevice();
    return new CudaContext(
        Cuda.obtain(
            "cuDevicePrimaryCtxRetain", out -> LibCuda.cuDevicePrimaryCtxRetain(out, device)));
  }

  public static String firstDeviceName() throws IOException {
    int device = firstDevice();
    try (Arena arena = new Arena()) {
      Memory name = arena.allocate(NAME_BYTES);
      Cuda.check("cuDeviceGetName", LibCuda.cuDeviceGetName(name, NAME_BYTES, device));
      return name.getString();
    }
  }

  private static int firstDevice() throws IOException {
    Cuda.load();
    return (int) Cuda.obtain("cuDeviceGet", out -> LibCuda.cuDeviceGet(out, 0));
  }

  public void makeCurrent() throws IOException {
    Cuda.check("cuCtxSetCurrent", LibCuda.cuCtxSetCurrent(Memory.at(handle)));
  }
}
