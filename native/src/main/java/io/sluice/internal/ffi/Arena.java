package io.sluice.internal.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Calls.Root;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Owns native memory, which any thread may use. Once it is closed, a new use throws {@link
 * IllegalStateException}, and the last of the uses in progress frees the memory.
 */
public final class Arena implements AutoCloseable {
  private static final int CLOSED = Integer.MIN_VALUE;
  private static final int MALLOC_ALIGNMENT = 16;

  private static volatile long calloc;
  private static volatile long free;

  /** The uses in progress, and {@link #CLOSED}. */
  private final AtomicInteger state = new AtomicInteger();

  @GuardedBy("this")
  private final List<Runnable> releases = new ArrayList<>();

  private final Pin unpin = this::unpin;

  /** Starts empty. */
  public Arena() {}

  /** Zeros, aligned for any C type. */
  public Memory allocate(long size) {
    return allocate(size, MALLOC_ALIGNMENT);
  }

  /** Zeros, at a multiple of a power of two. */
  public Memory allocate(long size, int alignment) {
    if (size < 0) {
      throw new IllegalArgumentException("cannot allocate " + size + " bytes");
    }
    Calls calls = Calls.OF_THIS_JVM;
    if (calloc == 0) {
      free = calls.addressOf(Root.FREE);
      calloc = calls.addressOf(Root.CALLOC);
    }
    long block = calls.call(calloc, 1, size + alignment, 0, 0, 0, 0);
    if (block == 0) {
      throw new OutOfMemoryError("cannot allocate " + size + " bytes of native memory");
    }
    return adopt(
        (block + alignment - 1) & -alignment, size, () -> calls.call(free, block, 0, 0, 0, 0, 0));
  }

  public Memory allocate(byte[] content) {
    return allocate(content.length).copyFrom(content);
  }

  /** A C string. */
  public Memory allocate(String text) {
    return allocate((text + '\0').getBytes(UTF_8));
  }

  /** Takes over memory that was had elsewhere. It is released at once if this throws. */
  public synchronized Memory adopt(long address, long size, Runnable release) {
    if (state.get() < 0) {
      release.run();
      throw closed();
    }
    releases.add(release);
    return new Memory(address, size, this);
  }

  Pin pin() {
    for (int uses = state.get(); uses >= 0; uses = state.get()) {
      if (state.weakCompareAndSetVolatile(uses, uses + 1)) {
        return unpin;
      }
    }
    throw closed();
  }

  private void unpin() {
    if (state.decrementAndGet() == CLOSED) {
      release();
    }
  }

  private static IllegalStateException closed() {
    return new IllegalStateException("The memory is closed");
  }

  private synchronized void release() {
    releases.forEach(Runnable::run);
    releases.clear();
  }

  @Override
  public void close() {
    if (state.getAndUpdate(uses -> uses | CLOSED) == 0) {
      release();
    }
  }
}
