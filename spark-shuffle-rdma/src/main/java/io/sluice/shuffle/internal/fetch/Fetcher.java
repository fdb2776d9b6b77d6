package io.sluice.shuffle.internal.fetch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.transport.ReadBuffer;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An executor's means of fetching: its peers, and the threads and buffers that tasks share. */
public final class Fetcher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);
  private static final int CONNECTING_THREADS = 8;
  private static final long TIDY_MILLIS = 1000;

  private final Connector connector;
  private final ReadBuffers buffers;
  private final Duration timeout;
  private final boolean hasFallback;
  private final Map<String, Peer> peers = new ConcurrentHashMap<>();
  // Each open reader has at most one batch in flight, which bounds this pool.
  private final ExecutorService fetching = Executors.newCachedThreadPool(Threads.named("fetch"));
  private final ExecutorService connecting =
      Threads.bounded("connect", CONNECTING_THREADS, Integer.MAX_VALUE);
  private final ScheduledExecutorService tidying =
      Executors.newSingleThreadScheduledExecutor(Threads.named("tidy"));

  /**
   * Starts a fetcher.
   *
   * @param hasFallback whether Netty may take over. If not, a failing peer is tried for every task.
   */
  public Fetcher(Connector connector, ReadBuffers buffers, Duration timeout, boolean hasFallback) {
    this.connector = connector;
    this.buffers = buffers;
    this.timeout = timeout;
    this.hasFallback = hasFallback;
    var unused =
        tidying.scheduleWithFixedDelay(logged(this::tidy), TIDY_MILLIS, TIDY_MILLIS, MILLISECONDS);
  }

  /** Starts to fetch the scans' blocks, in order. */
  public BatchFeed open(List<Scan> scans) {
    return open(scans, () -> Batch.MOST_BYTES);
  }

  /** The same, asking before each batch how large it may be. */
  public BatchFeed open(List<Scan> scans, IntSupplier batchBytes) {
    scans.stream().skip(1).forEach(scan -> peer(scan.executorId()).prepare());
    return new BatchFeed(this, fetching, scans, batchBytes);
  }

  MapOutput[] locate(String executorId, int shuffleId, long[] mapIds) throws Unreadable {
    return peer(executorId).locate(shuffleId, mapIds);
  }

  /**
   * Fetches pieces into an array. The registered buffer is held for this call alone, so a task that
   * stops pulling records holds none.
   */
  void gather(String executorId, Pieces pieces, byte[] into) throws Unreadable {
    peer(executorId)
        .read(
            session -> {
              try (ReadBuffer buffer = acquireBuffer()) {
                session.gather(pieces, buffer);
                buffer.memory().get(0, into, 0, pieces.ranges().bytes());
              }
            });
  }

  private ReadBuffer acquireBuffer() throws Unreadable {
    try {
      // Twice the timeout outlasts reads from a silent peer, even if they hold every buffer.
      ReadBuffer buffer = buffers.acquire(timeout.multipliedBy(2));
      if (buffer != null) {
        return buffer;
      }
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
    }
    throw new Unreadable(Unreadable.Reason.BUSY, "no read buffer came free in time");
  }

  private Peer peer(String executorId) {
    return peers.compute(
        executorId,
        (id, known) -> {
          Peer peer =
              known != null
                  ? known
                  : new Peer(
                      id, connector, timeout, hasFallback, job -> connecting.execute(logged(job)));
          peer.touch();
          return peer;
        });
  }

  public void forget(int shuffleId) {
    peers.values().forEach(peer -> peer.forget(shuffleId));
  }

  private void tidy() {
    peers.forEach(
        (id, peer) -> {
          peer.tidy();
          peers.computeIfPresent(id, (unused, same) -> same.isForgettable() ? null : same);
        });
  }

  /** On an executor an uncaught exception would end the process. */
  private static Runnable logged(Runnable job) {
    return () -> {
      try {
        job.run();
      } catch (RuntimeException e) {
        LOG.warn("A background job of Sluice failed", e);
      }
    };
  }

  @Override
  public void close() {
    tidying.shutdown();
    connecting.shutdownNow();
    fetching.shutdown();
    peers.values().forEach(Peer::close);
  }
}
