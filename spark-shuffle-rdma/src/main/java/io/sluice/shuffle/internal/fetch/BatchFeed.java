package io.sluice.shuffle.internal.fetch;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.shuffle.internal.owner.Unreadable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Gives one task the batches of its scans, and keeps the next one in flight meanwhile. */
public final class BatchFeed {
  private static final long CANCEL_CHECK_MILLIS = 100;

  private final Fetcher fetcher;
  private final ExecutorService threads;
  private final Deque<Scan> scans;
  private final IntSupplier batchBytes;
  private Batch filling = new Batch();
  private Batch taken = new Batch();
  private @Nullable Future<?> inFlight;

  BatchFeed(Fetcher fetcher, ExecutorService threads, List<Scan> scans, IntSupplier batchBytes) {
    this.batchBytes = batchBytes;
    this.fetcher = fetcher;
    this.threads = threads;
    this.scans = new ArrayDeque<>(scans);
    fetchAhead();
  }

  /**
   * Waits for the next batch, which is valid until the following call. Every step of a fetch has
   * its own deadline.
   *
   * @param checkCancelled runs while waiting, and throws to end the wait. The fetch then finishes
   *     by itself.
   * @throws Unreadable if the current scan can go no further; the next batch is the next scan's
   */
  public Batch take(Runnable checkCancelled) throws Unreadable, InterruptedException {
    try {
      await(requireNonNull(inFlight, "no batch is left"), checkCancelled);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Unreadable unreadable) {
        scans.removeFirst();
        fetchAhead();
        throw unreadable;
      }
      throw new IllegalStateException("Sluice could not fetch a batch", e.getCause());
    }
    Batch full = filling;
    filling = taken;
    taken = full;
    if (!scans.getFirst().hasMore()) {
      scans.removeFirst();
    }
    fetchAhead();
    return full;
  }

  private static void await(Future<?> fetch, Runnable checkCancelled)
      throws ExecutionException, InterruptedException {
    while (true) {
      try {
        fetch.get(CANCEL_CHECK_MILLIS, MILLISECONDS);
        return;
      } catch (TimeoutException ignored) {
        checkCancelled.run();
      }
    }
  }

  private void fetchAhead() {
    Scan scan = scans.peekFirst();
    Batch into = filling;
    int mostBytes = batchBytes.getAsInt();
    inFlight =
        scan == null
            ? null
            : threads.submit(
                () -> {
                  long start = System.nanoTime();
                  scan.fetchInto(fetcher, into, mostBytes);
                  into.setFetchNanos(System.nanoTime() - start);
                  return into;
                });
  }
}
