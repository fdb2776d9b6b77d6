package io.sluice.shuffle.internal.serve;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.Message;
import io.sluice.shuffle.internal.protocol.MessageType;
import io.sluice.shuffle.internal.protocol.PeerInfo;
import io.sluice.shuffle.internal.protocol.Unreadable;
import io.sluice.shuffle.internal.store.Gatherer;
import io.sluice.shuffle.internal.store.pool.StagingSlots;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the messages of {@code BlockClient}, and never blocks the thread that calls. */
public final class BlockServer implements AutoCloseable {
  /** A request for the most blocks is the longest message, and takes three quarters of this. */
  public static final int LONGEST_MESSAGE = 64 << 10;

  /** The native memory of all answers that have not left yet. */
  static final int UNSENT_BYTES = 8 << 20;

  private static final int THREADS = 16;
  private static final int QUEUE = 8192;

  /** Whoever sent a message. */
  public interface Caller {
    /** Takes over the answer, and runs {@code sent} once it has left or is lost. */
    void reply(ByteBuf answer, Runnable sent);
  }

  private interface Work {
    void run(long deadlineNanos) throws Unreadable, InterruptedException;
  }

  private final String name;
  private final Supplier<PeerInfo> info;
  private final Gatherer gatherer;
  private final @Nullable PoolPublisher pool;
  private final Duration timeout;
  private final ExecutorService gathering = Threads.bounded("gather", THREADS, QUEUE);
  private final Semaphore unsent = new Semaphore(UNSENT_BYTES, true);

  // One arena with chunks of 4 MiB and no caches, where Spark's would keep a chunk for each thread.
  private final ByteBufAllocator answers =
      new PooledByteBufAllocator(true, 0, 1, 8192, 9, 0, 0, false);

  /**
   * Starts a service.
   *
   * @param name a dead executor's port may go to another, which must not answer in its place
   * @param info asked anew for each reader, since an address can change
   */
  public BlockServer(
      String name,
      Supplier<PeerInfo> info,
      Gatherer gatherer,
      @Nullable PoolPublisher pool,
      Duration timeout) {
    this.name = name;
    this.info = info;
    this.gatherer = gatherer;
    this.pool = pool;
    this.timeout = timeout;
  }

  /** Handles one message. Unless it is a release, the caller gets one answer, now or later. */
  public void handle(byte[] message, Caller caller) {
    DataInputStream in = Message.decode(message);
    try {
      if (message.length > LONGEST_MESSAGE) {
        throw new IOException("it is longer than " + LONGEST_MESSAGE + " bytes");
      }
      switch (Message.readEnum(in, MessageType.class)) {
        case PEER_INFO -> greet(in.readUTF(), caller);
        case LOCATE -> grant(caller, pool().locate(in.readInt())::writeTo);
        case STAGE -> {
          PoolPublisher publisher = pool();
          BlockRequest request = BlockRequest.readFrom(in);
          queue(caller, deadline -> stage(publisher, request, deadline, caller));
        }
        case RELEASE -> pool().release(StagingSlots.Lease.readFrom(in));
        case FETCH -> {
          BlockRequest request = BlockRequest.readFrom(in);
          queue(caller, deadline -> send(request, deadline, caller));
        }
      }
    } catch (IOException e) {
      refuse(caller, new Unreadable(Unreadable.Reason.NO_TRANSPORT, "it refused a message: " + e));
    }
  }

  private void greet(String expected, Caller caller) {
    if (expected.equals(name)) {
      grant(caller, info.get()::writeTo);
    } else {
      refuse(caller, new Unreadable(Unreadable.Reason.PEER_GONE, "another executor has its port"));
    }
  }

  private PoolPublisher pool() throws IOException {
    if (pool == null) {
      throw new IOException("it has no pool");
    }
    return pool;
  }

  /** Work gives up half a timeout after it arrived, so that its sender still hears why. */
  private void queue(Caller caller, Work work) {
    long deadline = System.nanoTime() + timeout.toNanos() / 2;
    try {
      gathering.execute(() -> run(caller, work, deadline));
    } catch (RejectedExecutionException ignored) {
      refuse(caller, gathering.isShutdown() ? Unreadable.leaving() : busy("its queue is full"));
    }
  }

  private void run(Caller caller, Work work, long deadline) {
    try {
      if (gathering.isShutdown()) {
        throw Unreadable.leaving();
      }
      work.run(deadline);
    } catch (Unreadable e) {
      refuse(caller, e);
    } catch (InterruptedException ignored) {
      refuse(caller, Unreadable.leaving());
    } catch (RuntimeException | OutOfMemoryError e) {
      // On an executor an uncaught one would end the process. Netty's memory can run out alone.
      refuse(caller, busy("it could not gather: " + e));
    }
  }

  private void stage(PoolPublisher publisher, BlockRequest request, long deadline, Caller caller)
      throws Unreadable, InterruptedException {
    BlockBatch batch = gatherer.measure(request);
    StagingSlots.Lease lease = publisher.stage(batch, deadline);
    grant(
        caller,
        out -> {
          batch.writeTo(out);
          lease.writeTo(out);
        });
  }

  private void send(BlockRequest request, long deadline, Caller caller)
      throws Unreadable, InterruptedException {
    BlockBatch batch = gatherer.measure(request);
    byte[] head = granted(batch::writeTo);
    int size = head.length + batch.size();
    if (!unsent.tryAcquire(size, deadline - System.nanoTime(), NANOSECONDS)) {
      throw busy("its earlier answers did not leave in time");
    }
    ByteBuf answer = Unpooled.EMPTY_BUFFER;
    try {
      answer = answers.directBuffer(size, size).writeBytes(head);
      gatherer.copy(batch, answer.nioBuffer(head.length, batch.size()).slice());
    } catch (Throwable e) {
      answer.release();
      unsent.release(size);
      throw e;
    }
    caller.reply(answer.writerIndex(size), () -> unsent.release(size));
  }

  private static Unreadable busy(String why) {
    return new Unreadable(Unreadable.Reason.BUSY, why);
  }

  private static byte[] granted(Message.Fields fields) {
    return Message.encode(
        out -> {
          out.writeBoolean(true);
          fields.writeTo(out);
        });
  }

  private static void grant(Caller caller, Message.Fields fields) {
    caller.reply(Unpooled.wrappedBuffer(granted(fields)), () -> {});
  }

  private static void refuse(Caller caller, Unreadable cause) {
    byte[] refusal =
        Message.encode(
            out -> {
              out.writeBoolean(false);
              Message.writeEnum(out, cause.reason());
              out.writeLong(cause.mapId());
              out.writeUTF(String.valueOf(cause.getMessage()));
            });
    caller.reply(Unpooled.wrappedBuffer(refusal), () -> {});
  }

  @Override
  public void close() {
    gathering.shutdownNow().forEach(Runnable::run); // Each only answers that it is leaving.
  }
}
