package io.sluice.gds.internal.device;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.sluice.gds.DeviceRead;
import io.sluice.gds.DeviceReport;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The caller's side of a device read: its outcome, and the waits for it, each under a deadline. */
public final class Transfer implements DeviceRead {
  private final Path file;
  private final Duration timeout;
  private final Workers workers;
  private final Consumer<DeviceReport> onDelivery;

  private boolean started;
  private boolean running;
  private boolean delivered;
  private long lastProgress = System.nanoTime();
  private @Nullable DeviceReport report;
  private volatile @Nullable Throwable failure;

  Transfer(Path file, Duration timeout, Workers workers, Consumer<DeviceReport> onDelivery) {
    this.file = file;
    this.timeout = timeout;
    this.workers = workers;
    this.onDelivery = onDelivery;
  }

  /**
   * From here until {@link #end}, workers may touch the targets. False if it is too late for that.
   */
  synchronized boolean begin() {
    started = true;
    running = failure == null;
    noteProgress();
    return running;
  }

  synchronized void noteProgress() {
    lastProgress = System.nanoTime();
    workers.noteProgress();
  }

  synchronized void end(@Nullable DeviceReport result) {
    running = false;
    report = failure == null ? result : null;
    notifyAll();
  }

  synchronized void fail(Throwable cause) {
    if (failure == null && report == null) {
      failure = cause;
      notifyAll();
    }
  }

  boolean hasFailed() {
    return failure != null;
  }

  public void cancel(String reason) {
    fail(new IOException("The device read of " + file + " was cancelled: " + reason));
  }

  @Override
  public synchronized boolean isDone() {
    return report != null || failure != null;
  }

  @Override
  public synchronized DeviceReport await() throws IOException {
    try {
      while (!isDone()) {
        long left = timeout.toNanos() - sinceProgress();
        if (left <= 0) {
          fail(
              new IOException(
                  "The device read of %s made no progress for %d ms. Check the storage and the work ahead of it in the CUDA stream, or raise fs.gds.timeout."
                      .formatted(file, timeout.toMillis())));
        }
        NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
      fail(new InterruptedIOException("The device read of " + file + " was interrupted"));
    }
    if (report == null) {
      throw failure instanceof IOException e
          ? e
          : new IOException("The device read of " + file + " failed", failure);
    }
    if (!delivered) {
      delivered = true;
      onDelivery.accept(report);
    }
    return report;
  }

  /** While it waits its turn, the progress of the transfers ahead of it counts. */
  private long sinceProgress() {
    long now = System.nanoTime();
    return Math.min(now - lastProgress, started ? Long.MAX_VALUE : now - workers.lastProgress());
  }

  @Override
  public synchronized void close() throws IOException {
    if (!isDone()) {
      cancel("it was closed");
    }
    long deadline = System.nanoTime() + timeout.toNanos();
    boolean interrupted = false;
    for (long left; running && (left = deadline - System.nanoTime()) > 0; ) {
      try {
        NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException ignored) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (running) {
      throw new IOException(
          "The device read of "
              + file
              + " is stuck, and may yet write to its device memory. Do not free or reuse that.");
    }
  }
}
