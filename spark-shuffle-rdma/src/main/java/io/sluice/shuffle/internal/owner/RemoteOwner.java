package io.sluice.shuffle.internal.owner;

import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Request;
import io.sluice.shuffle.internal.blocks.Spares;
import io.sluice.shuffle.internal.blocks.Traffic;
import io.sluice.shuffle.internal.blocks.Unreadable;
import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.util.Message;
import java.io.IOException;
import java.nio.channels.Channel;

/** An executor that holds map outputs, asked through messages that its service answers. */
public final class RemoteOwner implements Channel {
  /** A batch whose bytes lie in one of the owner's slots. */
  public record Staged(Batch batch, StagingSlots.Lease lease) {}

  private final ControlChannel channel;
  private final String name;
  private volatile Card card;

  /** Greets an owner by its name, and takes over the channel. */
  public RemoteOwner(ControlChannel channel, String name) throws IOException {
    this.channel = channel;
    this.name = name;
    try {
      card = greet();
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private Card greet() throws IOException {
    return ask(Question.CARD, out -> out.writeUTF(name), Card::readFrom);
  }

  /** The latest that it gave. */
  public Card card() {
    return card;
  }

  /** An owner's addresses change when its device comes back. */
  public Card renewCard() throws IOException {
    card = greet();
    return card;
  }

  /** Where a shuffle's outputs lie in the ring. */
  public Placements locate(int shuffleId) throws IOException {
    return ask(Question.LOCATE, out -> out.writeInt(shuffleId), Placements::readFrom);
  }

  /** Has the owner gather a batch into a staging slot. */
  public Staged stage(Request request) throws IOException {
    return ask(
        Question.STAGE,
        request::writeTo,
        in -> new Staged(Batch.readFrom(in, request), OwnerService.readLease(in)));
  }

  /** Gives a slot back without waiting for an answer. If that is lost, the lease expires. */
  public void release(StagingSlots.Lease lease) {
    channel.tell(encode(Question.RELEASE, out -> OwnerService.writeLease(out, lease)));
  }

  /** Has the owner gather a batch into its answer. */
  public Batch fetch(Request request, Spares spares) throws IOException {
    return ask(
        Question.FETCH,
        request::writeTo,
        in -> {
          Batch batch = Batch.readFrom(in, request);
          byte[] bytes = spares.take(batch.size());
          in.readFully(bytes, 0, batch.size());
          return batch.filled(bytes, Traffic.Counter.TCP);
        });
  }

  private <T> T ask(Question question, Message.Fields fields, ControlChannel.Answer<T> answer)
      throws IOException {
    return channel.ask(
        encode(question, fields),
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

  private static byte[] encode(Question question, Message.Fields fields) {
    return Message.encode(
        out -> {
          Message.writeEnum(out, question);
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
