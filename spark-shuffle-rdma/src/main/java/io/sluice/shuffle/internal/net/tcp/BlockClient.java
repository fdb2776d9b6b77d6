package io.sluice.shuffle.internal.net.tcp;

import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.ByteCounter;
import io.sluice.shuffle.internal.protocol.Message;
import io.sluice.shuffle.internal.protocol.MessageType;
import io.sluice.shuffle.internal.protocol.PeerInfo;
import io.sluice.shuffle.internal.protocol.Placements;
import io.sluice.shuffle.internal.protocol.SpareArrays;
import io.sluice.shuffle.internal.protocol.Unreadable;
import io.sluice.shuffle.internal.store.pool.StagingSlots;
import java.io.IOException;
import java.nio.channels.Channel;

/** An executor that holds map outputs, asked through messages that its service answers. */
public final class BlockClient implements Channel {
  /** A batch whose bytes lie in one of the owner's slots. */
  public record Staged(BlockBatch batch, StagingSlots.Lease lease) {}

  private final ControlChannel channel;
  private final String name;
  private volatile PeerInfo info;

  /** Greets an owner by its name, and takes over the channel. */
  public BlockClient(ControlChannel channel, String name) throws IOException {
    this.channel = channel;
    this.name = name;
    try {
      info = greet();
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private PeerInfo greet() throws IOException {
    return ask(MessageType.PEER_INFO, out -> out.writeUTF(name), PeerInfo::readFrom);
  }

  /** The latest that it gave. */
  public PeerInfo info() {
    return info;
  }

  /** An owner's addresses change when its device comes back. */
  public PeerInfo renewInfo() throws IOException {
    info = greet();
    return info;
  }

  /** Where a shuffle's outputs lie in the ring. */
  public Placements locate(int shuffleId) throws IOException {
    return ask(MessageType.LOCATE, out -> out.writeInt(shuffleId), Placements::readFrom);
  }

  /** Has the owner gather a batch into a staging slot. */
  public Staged stage(BlockRequest request) throws IOException {
    return ask(
        MessageType.STAGE,
        request::writeTo,
        in -> new Staged(BlockBatch.readFrom(in, request), StagingSlots.Lease.readFrom(in)));
  }

  /** Gives a slot back without waiting for an answer. If that is lost, the lease expires. */
  public void release(StagingSlots.Lease lease) {
    channel.tell(encode(MessageType.RELEASE, lease::writeTo));
  }

  /** Has the owner gather a batch into its answer. */
  public BlockBatch fetch(BlockRequest request, SpareArrays spares) throws IOException {
    return ask(
        MessageType.FETCH,
        request::writeTo,
        in -> {
          BlockBatch batch = BlockBatch.readFrom(in, request);
          byte[] bytes = spares.take(batch.size());
          in.readFully(bytes, 0, batch.size());
          return batch.filled(bytes, ByteCounter.TCP);
        });
  }

  private <T> T ask(MessageType type, Message.Fields fields, ControlChannel.Answer<T> answer)
      throws IOException {
    return channel.ask(
        encode(type, fields),
        in -> {
          Unreadable refusal;
          try {
            if (in.readBoolean()) {
              return answer.readFrom(in);
            }
            refusal =
                new Unreadable(
                    Message.readEnum(in, Unreadable.Reason.class), in.readLong(), in.readUTF());
          } catch (IOException e) {
            throw new Unreadable(Unreadable.Reason.NO_TRANSPORT, "its answer is malformed: " + e);
          }
          throw refusal;
        });
  }

  private static byte[] encode(MessageType type, Message.Fields fields) {
    return Message.encode(
        out -> {
          Message.writeEnum(out, type);
          fields.writeTo(out);
        });
  }

  @Override
  public boolean isOpen() {
    return channel.isOpen();
  }

  @Override
  public void close() {
    channel.close();
  }
}
