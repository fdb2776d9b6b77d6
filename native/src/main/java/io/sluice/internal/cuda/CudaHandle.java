package io.sluice.internal.cuda;

import io.sluice.internal.ffi.Memory;
import java.util.concurrent.atomic.AtomicLong;

/** Owns one handle or allocation of the driver's, and releases it once. */
abstract class CudaHandle implements AutoCloseable {
  private final AtomicLong value;

  CudaHandle(long value) {
    this.value = new AtomicLong(value);
  }

  final long value() {
    long open = value.get();
    if (open == 0) {
      throw new IllegalStateException(getClass().getSimpleName() + " is closed");
    }
    return open;
  }

  final Memory pointer() {
    return Memory.at(value());
  }

  /**
   * Its result is of no use: it fails only when the context is lost, and all of its objects with
   * it.
   */
  abstract void release(long value);

  @Override
  public void close() {
    long open = value.getAndSet(0);
    if (open != 0) {
      release(open);
    }
  }
}
