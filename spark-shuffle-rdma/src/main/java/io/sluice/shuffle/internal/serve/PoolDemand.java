package io.sluice.shuffle.internal.serve;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.store.pool.Pool;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Leaves a pool untouched until someone could read it. An executor that has no adapter and no
 * neighbour then spends neither memory nor copies on it.
 */
public final class PoolDemand {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(10);

  private final Pool pool;
  private final BooleanSupplier hasReaders;
  private volatile boolean exists;

  @GuardedBy("this")
  private long nextLook = System.nanoTime();

  public PoolDemand(Pool pool, BooleanSupplier hasReaders) {
    this.pool = pool;
    this.hasReaders = hasReaders;
    look();
  }

  public boolean exists() {
    if (!exists && isTimeToLook()) {
      look();
    }
    return exists;
  }

  private synchronized boolean isTimeToLook() {
    boolean isTime = System.nanoTime() - nextLook >= 0;
    if (isTime) {
      nextLook = System.nanoTime() + BETWEEN_LOOKS.toNanos();
    }
    return isTime;
  }

  private void look() {
    if (hasReaders.getAsBoolean()) {
      exists = true;
      Threads.named("populate").newThread(pool::populate).start();
    }
  }
}
