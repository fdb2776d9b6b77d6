package io.sluice.shuffle.internal.net.rdma.verbs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.verbs.CmEvent;
import io.sluice.internal.verbs.CompletionQueue;
import io.sluice.internal.verbs.MemoryRegion;
import io.sluice.internal.verbs.ReadChain;
import io.sluice.shuffle.internal.net.LinkTimeoutException;
import io.sluice.shuffle.internal.net.rdma.Link;
import io.sluice.shuffle.internal.net.rdma.ReadBuffer;
import io.sluice.shuffle.internal.net.rdma.ReadList;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A reliable connection that threads share. Its READs complete in order, so two counters describe
 * it: how many were posted, and how many have completed. No thread serves it; of the threads that
 * are waiting, one sleeps on its channels and wakes the others.
 */
final class VerbsLink implements Link {
  /** About one round trip on an adapter: a wait this short costs less than a sleep. */
  private static final long SPIN_NANOS = 20_000;

  /** The longest sleep, and so the time in which a sleeper notices that the link was closed. */
  private static final int SLEEP_MILLIS = 100;

  private final Connection connection;
  private final VerbsAddress peer;
  private final QueueSizes sizes;

  @GuardedBy("lock")
  private final ReadChain chain;

  private final Duration timeout;
  private final Consumer<VerbsLink> onClose;

  // The lock also guards every use of the connection's native objects.
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progress = lock.newCondition();

  @GuardedBy("lock")
  private long posted;

  @GuardedBy("lock")
  private long completed;

  @GuardedBy("lock")
  private boolean hasSleeper;

  @GuardedBy("lock")
  private @Nullable IOException failure;

  VerbsLink(
      Connection connection,
      VerbsAddress peer,
      QueueSizes sizes,
      MemoryRegion buffers,
      Duration timeout,
      Consumer<VerbsLink> onClose) {
    this.connection = connection;
    this.peer = peer;
    this.sizes = sizes;
    this.chain = new ReadChain(connection.queuePair(), sizes.chain(), buffers, peer.remoteKey());
    this.timeout = timeout;
    this.onClose = onClose;
  }

  @Override
  public void read(ReadList ranges, ReadBuffer buffer) throws IOException {
    ranges.checkBounds(peer.poolSize(), buffer);
    long deadline = System.nanoTime() + timeout.toNanos();
    lock.lock();
    try {
      checkOpen();
      awaitCompleted(post(ranges, buffer.memory().address(), deadline), deadline);
    } catch (IOException e) {
      throw fail(e);
    } catch (RuntimeException | Error e) {
      end(new IOException("a read was abandoned")); // Its READs must not land later.
      throw e;
    } finally {
      lock.unlock();
    }
  }

  /** Posts the ranges in chains, and returns the count at which all of them have completed. */
  @GuardedBy("lock")
  private long post(ReadList ranges, long buffer, long deadline) throws IOException {
    int range = 0;
    int sent = 0;
    while (range < ranges.size()) {
      // Waiting lets other threads post, so the shared chain is filled only once there is room.
      while (posted + chain.capacity() - completed > sizes.sendQueue()) {
        awaitCompleted(completed + 1, deadline);
      }
      while (range < ranges.size() && chain.size() < chain.capacity()) {
        int length = Math.min(ranges.length(range) - sent, sizes.message());
        chain.add(
            peer.poolAddress() + ranges.poolOffset(range) + sent,
            buffer + ranges.bufferOffset(range) + sent,
            length);
        sent += length;
        if (sent == ranges.length(range)) {
          range++;
          sent = 0;
        }
      }
      posted += chain.size();
      connection.queuePair().post(chain, posted);
    }
    return posted;
  }

  @GuardedBy("lock")
  private void awaitCompleted(long count, long deadline) throws IOException {
    long spinEnd = System.nanoTime() + SPIN_NANOS;
    while (!reached(count)) {
      long now = System.nanoTime();
      if (deadline - now <= 0) {
        throw new LinkTimeoutException("a READ did not complete in " + timeout.toMillis() + " ms");
      } else if (hasSleeper) {
        follow();
      } else if (spinEnd - now > 0) {
        Thread.onSpinWait();
      } else {
        connection.completions().arm();
        if (!reached(count)) {
          sleep();
        }
      }
    }
  }

  @GuardedBy("lock")
  private boolean reached(long count) throws IOException {
    checkOpen();
    for (long id; (id = connection.completions().poll()) != CompletionQueue.EMPTY; ) {
      completed = id;
      progress.signalAll();
    }
    return completed >= count;
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is in awaitCompleted.
  @GuardedBy("lock")
  private void follow() throws IOException {
    try {
      boolean unused = progress.await(SLEEP_MILLIS, MILLISECONDS);
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("a read was interrupted");
    }
  }

  @GuardedBy("lock")
  private void sleep() throws IOException {
    int notifications = connection.notifications().descriptor();
    int events = connection.events().descriptor();
    hasSleeper = true;
    lock.unlock();
    try {
      Descriptors.awaitReadable(SLEEP_MILLIS, notifications, events);
    } finally {
      lock.lock();
      hasSleeper = false;
      progress.signalAll();
    }
    checkOpen();
    if (!connection.notifications().takeNotification()) {
      checkConnected();
    }
  }

  /** A READ from a killed peer may never complete; rdma_cm's disconnect event is the only sign. */
  @GuardedBy("lock")
  private void checkConnected() throws IOException {
    for (CmEvent event; (event = connection.events().poll()) != null; ) {
      if (event.kind() == CmEvent.Kind.ENDED) {
        throw new IOException("the connection ended with " + event.description());
      }
    }
  }

  @GuardedBy("lock")
  private void checkOpen() throws IOException {
    if (failure != null) {
      throw failure;
    }
  }

  @GuardedBy("lock")
  private IOException fail(IOException cause) {
    if (failure != null) {
      return failure;
    }
    String message = "%s (peer %s, %s)".formatted(cause.getMessage(), peer, connection.describe());
    IOException explained =
        cause instanceof LinkTimeoutException
            ? new LinkTimeoutException(message)
            : new IOException(message, cause);
    end(explained);
    return explained;
  }

  /** Destroys the queue pair before any waiting thread can leave and reuse its buffer. */
  @GuardedBy("lock")
  private void end(IOException reason) {
    if (failure == null) {
      failure = reason;
      connection.close();
      progress.signalAll();
      onClose.accept(this);
    }
  }

  @Override
  public boolean isOpen() {
    lock.lock();
    try {
      checkOpen();
      checkConnected();
      return true;
    } catch (IOException e) {
      var unused = fail(e);
      return false;
    } finally {
      lock.unlock();
    }
  }

  /** What {@code ibv_query_qp} says of the connection. */
  @Override
  public String toString() {
    lock.lock();
    try {
      return failure == null ? connection.describe() : String.valueOf(failure.getMessage());
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void close() {
    lock.lock();
    try {
      end(new IOException("the connection to " + peer + " is closed"));
    } finally {
      lock.unlock();
    }
  }
}
