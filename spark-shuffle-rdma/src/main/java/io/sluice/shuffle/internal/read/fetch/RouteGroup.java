package io.sluice.shuffle.internal.read.fetch;

import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What an executor's routes of one kind share. When several peers in a row do not answer, as behind
 * a firewall, nobody waits for the next ones until one has answered again. A slow driver or a crowd
 * of connections looks the same at first, so it is reported only once the attempts have failed.
 */
final class RouteGroup implements AutoCloseable {
  private static final int THREADS = 32;
  private static final int SILENT_PEERS = 3;

  private final String name;
  private final FetchOptions options;
  private final boolean hasFallback;
  private final ClusterView cluster;
  private final ExecutorService connecting;
  private final AtomicInteger silentInARow = new AtomicInteger();
  private final AtomicInteger unreachableInARow = new AtomicInteger();
  private final AtomicBoolean reported = new AtomicBoolean();

  /**
   * Starts a kind of route.
   *
   * @param hasFallback whether anything could take over. If not, a route never rests.
   */
  RouteGroup(String name, FetchOptions options, boolean hasFallback, ClusterView cluster) {
    this.name = name;
    this.options = options;
    this.hasFallback = hasFallback;
    this.cluster = cluster;
    this.connecting = Threads.bounded("connect-" + name, THREADS, Integer.MAX_VALUE);
  }

  boolean hasFallback() {
    return hasFallback;
  }

  Duration timeout() {
    return options.timeout();
  }

  /** How long a task waits for a new connection. */
  long patienceNanos() {
    if (!hasFallback) {
      return 8 * timeout().toNanos(); // Beyond the deadlines of all of its steps.
    }
    return silentInARow.get() >= SILENT_PEERS ? 0 : options.patience().toNanos();
  }

  Unreadable failure(Throwable cause) {
    String what = cause instanceof IOException ? cause.getMessage() : cause.toString();
    return name.equals(ClusterView.CONTROL)
        ? new Unreadable(Unreadable.Reason.PEER_SILENT, "its control port: " + what)
        : new Unreadable(Unreadable.Reason.NO_TRANSPORT, name + ": " + what);
  }

  void inBackground(Runnable attempt) {
    connecting.execute(attempt);
  }

  void noteAnswer() {
    silentInARow.set(0);
    unreachableInARow.set(0);
  }

  /** A task has stopped waiting for a connection, which may yet be made. */
  void noteSilence() {
    silentInARow.incrementAndGet();
  }

  /** The transport itself has given up on a peer. If it did so at once, it had an answer. */
  void noteFailure(long afterNanos) {
    if (afterNanos >= options.patience().toNanos()
        && unreachableInARow.incrementAndGet() == SILENT_PEERS
        && !reported.getAndSet(true)) {
      cluster.reportSilence(name);
    }
  }

  @Override
  public void close() {
    connecting.shutdownNow();
  }
}
