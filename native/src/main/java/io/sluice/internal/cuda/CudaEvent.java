package io.sluice.internal.cuda;

import io.sluice.internal.ffi.Memory;
import java.io.IOException;

/** A mark in a stream, which tells when the work ahead of it has finished. */
public final class CudaEvent extends CudaHandle {
  private CudaEvent() throws IOException {
    super(
        Cuda.obtain(
            "cuEventCreate", out -> LibCuda.cuEventCreate(out, LibCuda.CU_EVENT_DISABLE_TIMING)));
  }

  /** Marks the present end of a {@code CUstream}, which may be one of the default streams. */
  public static CudaEvent recordOn(long stream) throws IOException {
    CudaEvent event = new CudaEvent();
    try {
      Cuda.check("cuEventRecord", LibCuda.cuEventRecord(event.pointer(), Memory.at(stream)));
      return event;
    } catch (IOException e) {
      event.close();
      throw e;
    }
  }

  public boolean isReached() throws IOException {
    int result = LibCuda.cuEventQuery(pointer());
    if (result == LibCuda.CUDA_ERROR_NOT_READY) {
      return false;
    }
    Cuda.check("cuEventQuery", result);
    return true;
  }

  @Override
  void release(long event) {
    LibCuda.cuEventDestroy_v2(Memory.at(event));
  }
}
