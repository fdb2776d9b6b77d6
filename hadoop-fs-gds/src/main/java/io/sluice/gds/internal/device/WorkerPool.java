package io.sluice.gds.internal.device;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.gds.internal.GdsSettings;
import io.sluice.internal.cuda.CudaContext;
import io.sluice.internal.util.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The threads that do device reads. Each has its own buffers, and frees them when it has been idle
 * for a while and ends.
 */
final class WorkerPool {
  private static final ThreadLocal<Map<CudaContext, WorkerBuffers>> BUFFERS =
      ThreadLocal.withInitial(HashMap::new);

  private final GdsSettings settings;
  private final ThreadPoolExecutor pool;
  private volatile long lastProgress = System.nanoTime();

  WorkerPool(GdsSettings settings, Duration idleTime) {
    this.settings = settings;
    ThreadFactory threads = Threads.named("gds-device");
    pool =
        new ThreadPoolExecutor(
            settings.threads(),
            settings.threads(),
            idleTime.toMillis(),
            MILLISECONDS,
            new LinkedBlockingQueue<>(),
            life -> threads.newThread(() -> live(life)));
    pool.allowCoreThreadTimeOut(true);
  }

  @SuppressWarnings("try")
  private static void live(Runnable life) {
    try {
      life.run();
    } finally {
      BUFFERS
          .get()
          .forEach(
              (context, buffers) -> {
                try (var unused = ShutdownGuard.enter()) {
                  context.makeCurrent();
                  buffers.close();
                } catch (IOException ignored) {
                  // The process or the context is ending, which frees it all.
                }
              });
    }
  }

  void execute(Runnable work) {
    pool.execute(work);
  }

  /** On a worker: makes the context current, and returns this thread's buffers in it. */
  WorkerBuffers buffers(CudaContext context) throws IOException {
    context.makeCurrent();
    WorkerBuffers buffers = BUFFERS.get().get(context);
    if (buffers == null) {
      buffers = new WorkerBuffers(settings);
      BUFFERS.get().put(context, buffers);
    }
    return buffers;
  }

  void noteProgress() {
    lastProgress = System.nanoTime();
  }

  /** When any worker last finished a step, by {@link System#nanoTime}. */
  long lastProgress() {
    return lastProgress;
  }
}
