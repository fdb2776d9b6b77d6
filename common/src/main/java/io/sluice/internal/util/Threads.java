package io.sluice.internal.util;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Sluice's threads: daemons, named {@code sluice-*}, that end when they have no work. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String job) {
    AtomicInteger count = new AtomicInteger();
    return work -> {
      String name = "sluice-" + job + "-" + count.getAndIncrement();
      // Spark keeps a job's properties in inheritable thread locals, which a pool must not retain.
      Thread thread = new Thread(null, work, name, 0, /* inheritThreadLocals= */ false);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs each job on a new thread. */
  public static Executor unbounded(String job) {
    ThreadFactory threads = named(job);
    return work -> threads.newThread(work).start();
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
