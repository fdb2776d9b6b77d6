package io.sluice.gds.internal.device;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.sluice.internal.util.Threads;
import java.io.IOException;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps CUDA and cuFile calls apart from the end of the process, when their libraries tear
 * themselves down under any thread that is still inside them.
 */
final class ShutdownGuard {
  /** The right to make native calls, on the thread that took it. */
  interface Pass extends AutoCloseable {
    @Override
    void close();
  }

  private static final int DRAIN_SECONDS = 10;
  private static final ReentrantReadWriteLock CALLS = new ReentrantReadWriteLock();
  private static volatile boolean exiting;

  static {
    try {
      Runtime.getRuntime()
          .addShutdownHook(Threads.named("gds-exit").newThread(ShutdownGuard::shut));
    } catch (IllegalStateException ignored) {
      exiting = true;
    }
  }

  private ShutdownGuard() {}

  static Pass enter() throws IOException {
    if (exiting || !CALLS.readLock().tryLock()) {
      throw refusal();
    }
    return CALLS.readLock()::unlock;
  }

  /** For those inside, between their steps. */
  static void checkOpen() throws IOException {
    if (exiting) {
      throw refusal();
    }
  }

  private static IOException refusal() {
    return new IOException("Cannot read into device memory: the JVM is exiting");
  }

  private static void shut() {
    exiting = true;
    try {
      boolean unused = CALLS.writeLock().tryLock(DRAIN_SECONDS, SECONDS); // Never unlocked.
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
    }
  }
}
