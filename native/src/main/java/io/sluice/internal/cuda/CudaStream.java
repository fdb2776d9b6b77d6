package io.sluice.internal.cuda;

import io.sluice.internal.ffi.Memory;
import java.io.IOException;

/**
 * A stream that does not wait for the default stream. A copy only joins its queue: both of its ends
 * are in use until {@link #synchronize} has returned.
 */
public final class CudaStream extends CudaHandle {
  public CudaStream() throws IOException {
    super(
        Cuda.obtain(
            "cuStreamCreate", out -> LibCuda.cuStreamCreate(out, LibCuda.CU_STREAM_NON_BLOCKING)));
  }

  public long handle() {
    return value();
  }

  public void copyToDevice(Memory source, long address) throws IOException {
    Cuda.check(
        "cuMemcpyHtoDAsync",
        LibCuda.cuMemcpyHtoDAsync_v2(address, source, source.byteSize(), pointer()));
  }

  public void copyToHost(long address, Memory target) throws IOException {
    Cuda.check(
        "cuMemcpyDtoHAsync",
        LibCuda.cuMemcpyDtoHAsync_v2(target, address, target.byteSize(), pointer()));
  }

  public void copyOnDevice(long from, long to, long length) throws IOException {
    Cuda.check("cuMemcpyDtoDAsync", LibCuda.cuMemcpyDtoDAsync_v2(to, from, length, pointer()));
  }

  public void synchronize() throws IOException {
    Cuda.check("cuStreamSynchronize", LibCuda.cuStreamSynchronize(pointer()));
  }

  @Override
  void release(long stream) {
    LibCuda.cuStreamDestroy_v2(Memory.at(stream));
  }
}
