package io.sluice.shuffle.internal.owner;

import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Another executor, asked through control messages that its {@link OwnerService} answers. */
public final class RemoteOwner implements Owner {
  private interface Answer<T> {
    T readFrom(DataInputStream in) throws IOException;
  }

  private final ControlChannel channel;

  public RemoteOwner(ControlChannel channel) {
    this.channel = channel;
  }

  @Override
  public Card card() throws Unreadable {
    return ask(Request.CARD, unused -> {}, Card::readFrom);
  }

  @Override
  public Map<Long, Placement> locate(int shuffleId) throws Unreadable {
    return ask(
        Request.LOCATE,
        out -> out.writeInt(shuffleId),
        in -> {
          Map<Long, Placement> placements = new HashMap<>();
          for (int left = in.readInt(); left > 0; left--) {
            placements.put(
                in.readLong(),
                new Placement(
                    in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong()));
          }
          return placements;
        });
  }

  @Override
  public StagingSlots.Lease stage(FileRanges ranges) throws Unreadable {
    return ask(Request.STAGE, ranges::writeTo, OwnerService::readLease);
  }

  @Override
  public void release(StagingSlots.Lease lease) {
    channel.tell(encode(Request.RELEASE, out -> OwnerService.writeLease(out, lease)));
  }

  private <T> T ask(Request request, Message.Fields fields, Answer<T> answer) throws Unreadable {
    DataInputStream in = Message.decode(channel.ask(encode(request, fields)));
    try {
      if (in.readBoolean()) {
        return answer.readFrom(in);
      }
      throw new Unreadable(
          Message.readEnum(in, Unreadable.Reason.class), in.readLong(), in.readUTF());
    } catch (Unreadable e) {
      throw e;
    } catch (IOException e) {
      throw new Unreadable(Unreadable.Reason.NO_TRANSPORT, "its answer is malformed: " + e);
    }
  }

  private static byte[] encode(Request request, Message.Fields fields) {
    return Message.encode(
        out -> {
          Message.writeEnum(out, request);
          fields.writeTo(out);
        });
  }
}
