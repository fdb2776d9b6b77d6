package io.sluice.shuffle.internal.owner;

import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/** Answers the control messages of {@link RemoteOwner}, and never blocks the thread that calls. */
public final class OwnerService implements AutoCloseable {
  private static final int STAGING_THREADS = 4;
  private static final int STAGING_QUEUE = 8192;

  private final LocalOwner owner;
  private final ExecutorService staging = Threads.bounded("stage", STAGING_THREADS, STAGING_QUEUE);

  public OwnerService(LocalOwner owner) {
    this.owner = owner;
  }

  /** Handles one message. Unless it is a release, {@code reply} gets one answer, now or later. */
  public void handle(byte[] message, Consumer<byte[]> reply) {
    DataInputStream in = Message.decode(message);
    try {
      switch (Message.readEnum(in, Request.class)) {
        case CARD -> reply.accept(success(owner.card()::writeTo));
        case LOCATE -> reply.accept(placements(owner.locate(in.readInt())));
        case STAGE -> queue(FileRanges.readFrom(in), reply);
        case RELEASE -> owner.release(readLease(in));
      }
    } catch (IOException e) {
      reply.accept(
          refusal(new Unreadable(Unreadable.Reason.NO_TRANSPORT, "it refused a message: " + e)));
    }
  }

  private void queue(FileRanges ranges, Consumer<byte[]> reply) {
    long arrival = System.nanoTime();
    try {
      staging.execute(() -> reply.accept(stage(ranges, arrival)));
    } catch (RejectedExecutionException ignored) {
      reply.accept(
          refusal(
              staging.isShutdown()
                  ? Unreadable.leaving()
                  : new Unreadable(Unreadable.Reason.BUSY, "its staging queue is full")));
    }
  }

  private byte[] stage(FileRanges ranges, long arrival) {
    if (staging.isShutdown()) {
      return refusal(Unreadable.leaving());
    }
    try {
      StagingSlots.Lease lease = owner.stage(ranges, arrival);
      return success(out -> writeLease(out, lease));
    } catch (Unreadable e) {
      return refusal(e);
    } catch (RuntimeException e) {
      // On an executor an uncaught exception would end the process.
      return refusal(new Unreadable(Unreadable.Reason.BUSY, "it could not stage: " + e));
    }
  }

  private static byte[] placements(Map<Long, Placement> placements) {
    return success(
        out -> {
          out.writeInt(placements.size());
          for (Map.Entry<Long, Placement> entry : placements.entrySet()) {
            Placement placement = entry.getValue();
            out.writeLong(entry.getKey());
            out.writeLong(placement.position());
            out.writeLong(placement.offset());
            out.writeLong(placement.indexBytes());
            out.writeLong(placement.checksumBytes());
            out.writeLong(placement.dataBytes());
          }
        });
  }

  static void writeLease(DataOutputStream out, StagingSlots.Lease lease) throws IOException {
    out.writeInt(lease.slot());
    out.writeLong(lease.generation());
  }

  static StagingSlots.Lease readLease(DataInputStream in) throws IOException {
    return new StagingSlots.Lease(Message.readBelow(in, StagingSlots.COUNT, "slot"), in.readLong());
  }

  private static byte[] success(Message.Fields fields) {
    return Message.encode(
        out -> {
          out.writeBoolean(true);
          fields.writeTo(out);
        });
  }

  private static byte[] refusal(Unreadable cause) {
    return Message.encode(
        out -> {
          out.writeBoolean(false);
          Message.writeEnum(out, cause.reason());
          out.writeLong(cause.mapId());
          out.writeUTF(String.valueOf(cause.getMessage()));
        });
  }

  @Override
  public void close() {
    staging.shutdownNow().forEach(Runnable::run); // Each only answers that the executor is leaving.
  }
}
