package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.transport.LinkTimeoutException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The health of the path to one executor. A broken link is made again at once. A peer that is
 * silent, or keeps failing, is left to Netty for a while, then tried in the background, so that
 * only the tasks that met the fault ever wait for it.
 */
final class Peer {
  /** Work that may be repeated on a new session. */
  interface Read {
    void on(Session session) throws IOException;
  }

  private interface Operation<T> {
    T on(Session session) throws IOException;
  }

  private record Setback(Unreadable cause, long atNanos, long restNanos) {}

  /** A rest starts at one timeout, and doubles this often at most. */
  private static final int REST_DOUBLINGS = 4;

  private final String executorId;
  private final Connector connector;
  private final Duration timeout;
  private final boolean hasFallback;
  private final Consumer<Runnable> background;
  private final Locations locations = new Locations();

  private final Object connecting = new Object();
  private final AtomicReference<@Nullable Session> session = new AtomicReference<>();
  private final AtomicBoolean preparing = new AtomicBoolean();
  private final AtomicInteger setbacksInARow = new AtomicInteger();
  private volatile @Nullable Setback setback;
  private volatile long lastUsedNanos = System.nanoTime();
  private volatile boolean closed;

  Peer(
      String executorId,
      Connector connector,
      Duration timeout,
      boolean hasFallback,
      Consumer<Runnable> background) {
    this.executorId = executorId;
    this.connector = connector;
    this.timeout = timeout;
    this.hasFallback = hasFallback;
    this.background = background;
  }

  MapOutput[] locate(int shuffleId, long[] mapIds) throws Unreadable {
    long arrival = System.nanoTime();
    return locations.find(
        shuffleId, mapIds, () -> run(on -> on.owner().locate(shuffleId), arrival));
  }

  void read(Read read) throws Unreadable {
    var unused =
        run(
            on -> {
              read.on(on);
              return true;
            },
            System.nanoTime());
    setbacksInARow.set(0);
  }

  private <T> T run(Operation<T> operation, long arrival) throws Unreadable {
    for (boolean isRetry = false; ; isRetry = true) {
      Session current = session(arrival);
      try {
        return operation.on(current);
      } catch (Unreadable e) {
        if (e.reason() == Unreadable.Reason.PEER_SILENT) {
          drop(current, e);
        }
        throw e;
      } catch (IOException e) {
        if (isRetry || (hasFallback && e instanceof LinkTimeoutException)) {
          Unreadable cause = new Unreadable(Unreadable.Reason.NO_TRANSPORT, e.toString());
          drop(current, cause);
          throw cause;
        }
        drop(current, null);
      }
    }
  }

  private Session session(long arrival) throws Unreadable {
    Session current = session.get();
    if (current != null) {
      return current;
    }
    Setback last = setback;
    if (last != null && last.cause.reason() == Unreadable.Reason.PEER_GONE) {
      throw last.cause; // Executor ids are never used again.
    }
    if (last != null && hasFallback) {
      if (System.nanoTime() - last.atNanos > last.restNanos) {
        connectInBackground();
      }
      throw last.cause;
    }
    return connect(arrival);
  }

  /** Callers who arrive during an attempt share its outcome, and so its timeout. */
  private Session connect(long arrival) throws Unreadable {
    synchronized (connecting) {
      Session current = session.get();
      if (current != null) {
        return current;
      }
      Setback last = setback;
      if (last != null && last.atNanos - arrival >= 0) {
        throw last.cause;
      }
      try {
        current = connector.connect(executorId);
      } catch (Unreadable e) {
        rest(e);
        throw e;
      }
      setback = null;
      session.set(current);
      if (closed) {
        drop(current, null);
      }
      return current;
    }
  }

  /** Starts to connect to a new peer, so that a task need not meet its peers one after another. */
  void prepare() {
    if (session.get() == null && setback == null) {
      connectInBackground();
    }
  }

  private void connectInBackground() {
    long arrival = System.nanoTime();
    if (preparing.compareAndSet(false, true)) {
      background.accept(
          () -> {
            try {
              var unused = connect(arrival);
            } catch (Unreadable ignored) {
              // Kept as the setback, for the next task that needs this peer.
            } finally {
              preparing.set(false);
            }
          });
    }
  }

  /** Ends a session. Of the threads that saw it fail, the first decides whether to rest. */
  private synchronized void drop(Session failed, @Nullable Unreadable restFor) {
    Session current = session.get();
    // Tidying may have dropped it first, without knowing that it timed out.
    boolean undecided = failed.equals(current) || (current == null && setback == null);
    if (restFor != null && undecided) {
      rest(restFor);
    }
    if (failed.equals(current)) {
      session.set(null);
      failed.close();
    }
  }

  private void rest(Unreadable cause) {
    int doublings = Math.min(setbacksInARow.getAndIncrement(), REST_DOUBLINGS);
    setback = new Setback(cause, System.nanoTime(), timeout.toNanos() << doublings);
  }

  void touch() {
    lastUsedNanos = System.nanoTime();
  }

  void forget(int shuffleId) {
    locations.forget(shuffleId);
  }

  /** Lets go of a dead link and of locations that no task uses any more. */
  void tidy() {
    Session current = session.get();
    if (current != null && !current.isOpen()) {
      drop(current, null);
    }
    locations.dropIdle();
  }

  /** Whether nothing is left that would be worth remembering. */
  boolean isForgettable() {
    long longestRest = timeout.toNanos() << REST_DOUBLINGS;
    return session.get() == null
        && !preparing.get()
        && System.nanoTime() - lastUsedNanos > longestRest;
  }

  void close() {
    closed = true;
    Session current = session.get();
    if (current != null) {
      drop(current, null);
    }
  }
}
