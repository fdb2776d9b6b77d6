package io.sluice.shuffle.internal.net.rdma;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** An executor's fixed set of read buffers, in one block so that one registration covers them. */
public final class ReadBuffers implements AutoCloseable {
  public static final int COUNT = 32;
  public static final long TOTAL_BYTES = (long) COUNT * ReadBuffer.TOTAL_BYTES;

  private final Arena arena = new Arena();
  private final Memory memory = arena.allocate(TOTAL_BYTES, 4096);
  private final Semaphore available = new Semaphore(COUNT, true);

  // A stack, so that a lightly loaded executor keeps using the buffers that are in its caches.
  @GuardedBy("itself")
  private final Deque<ReadBuffer> free = new ArrayDeque<>();

  public ReadBuffers() {
    for (long offset = 0; offset < TOTAL_BYTES; offset += ReadBuffer.TOTAL_BYTES) {
      free.push(new ReadBuffer(this, memory.asSlice(offset, ReadBuffer.TOTAL_BYTES)));
    }
  }

  public Memory memory() {
    return memory;
  }

  /** Takes a buffer, first come first served. Null if none came free in time. */
  public @Nullable ReadBuffer acquire(Duration timeout) throws InterruptedException {
    if (!available.tryAcquire(timeout.toNanos(), NANOSECONDS)) {
      return null;
    }
    synchronized (free) {
      try {
        free.element().lend();
      } catch (IllegalStateException closed) {
        available.release(); // Or the next in line would wait for its whole timeout.
        throw closed;
      }
      return free.pop();
    }
  }

  void giveBack(ReadBuffer buffer) {
    synchronized (free) {
      free.push(buffer);
    }
    available.release();
  }

  @Override
  public void close() {
    arena.close();
  }
}
