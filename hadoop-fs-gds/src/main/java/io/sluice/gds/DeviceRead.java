package io.sluice.gds;

import java.io.IOException;

/**
 * A read into device memory that has been started. Close it before you free or reuse that memory.
 */
public interface DeviceRead extends AutoCloseable {
  /** Whether {@link #await} would not wait. */
  boolean isDone();

  /**
   * Waits until every byte is in device memory. If it throws, the read is cancelled and the
   * memory's content is undefined.
   *
   * @throws java.io.InterruptedIOException if the thread is interrupted
   * @throws IOException if the read failed, or made no progress for {@code fs.gds.timeout}
   */
  DeviceReport await() throws IOException;

  /**
   * Cancels what is unfinished, and waits until nothing writes to the memory any more, even on an
   * interrupted thread.
   *
   * @throws IOException if storage or the GPU is stuck beyond {@code fs.gds.timeout}. It may yet
   *     write to the memory, so leave that allocated.
   */
  @Override
  void close() throws IOException;
}
