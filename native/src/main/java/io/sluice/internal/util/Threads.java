package io.sluice.internal.util;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Sluice's threads: daemons, named {@code sluice-*}, that end when they have no work. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String job) {
    // Spark keeps a job's properties in inheritable thread locals, which a pool must not retain.
    return Thread.ofPlatform()
        .daemon()
        .name("sluice-" + job + "-", 0)
        .inheritInheritableThreadLocals(false)
        .factory();
  }

  /** A pool that runs jobs in order of arrival, and rejects them beyond {@code queueLimit}. */
  public static ExecutorService bounded(String job, int threads, int queueLimit) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(queueLimit),
            named(job));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
