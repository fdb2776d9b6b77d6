package io.sluice.shuffle.internal.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.internal.protocol.BytesEndpoint;
import io.sluice.shuffle.internal.protocol.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcEnv;
import org.jspecify.annotations.Nullable;

/**
 * The driver's part: it lists where live executors have their control ports. Changes are numbered,
 * so that an executor hears only of those since it last asked. One that has missed too many gets
 * the whole list again.
 */
public final class Directory extends BytesEndpoint {
  static final String NAME = "sluice-directory";

  private static final int MOST_DEPARTURES = 1024;

  enum Question {
    REGISTER,
    CHANGES
  }

  /** The last word on an executor. It has no address once it has left. */
  private record Change(long number, String executorId, @Nullable RpcAddress control) {}

  @GuardedBy("this")
  private final NavigableMap<Long, Change> changes = new TreeMap<>();

  /** By the address of each executor's connection to the driver, whose end means that it left. */
  @GuardedBy("this")
  private final Map<RpcAddress, Change> members = new HashMap<>();

  /** The numbers of the latest departures, oldest first. */
  @GuardedBy("this")
  private final Queue<Long> departures = new ArrayDeque<>();

  @GuardedBy("this")
  private long latest;

  @GuardedBy("this")
  private long lastForgotten;

  public Directory(RpcEnv rpcEnv) {
    super(rpcEnv);
  }

  public RpcEndpointRef start() {
    return rpcEnv().setupEndpoint(NAME, this);
  }

  @Override
  protected void handle(byte[] message, @Nullable RpcCallContext caller) throws IOException {
    if (caller != null) {
      caller.reply(answer(message, caller.senderAddress()));
    }
  }

  public synchronized byte[] answer(byte[] message, RpcAddress sender) throws IOException {
    DataInputStream in = Message.decode(message);
    if (Message.readEnum(in, Question.class) == Question.CHANGES) {
      long since = in.readLong();
      return changesSince(since);
    }
    members.put(sender, enter(in.readUTF(), new RpcAddress(in.readUTF(), in.readInt())));
    return new byte[0];
  }

  @GuardedBy("this")
  private Change enter(String executorId, @Nullable RpcAddress control) {
    Change change = new Change(++latest, executorId, control);
    changes.put(latest, change);
    return change;
  }

  @GuardedBy("this")
  private byte[] changesSince(long since) {
    boolean isWhole = since == 0 || since < lastForgotten;
    Collection<Change> news = isWhole ? members.values() : changes.tailMap(since, false).values();
    long number = latest;
    return Message.encode(
        out -> {
          out.writeLong(number);
          out.writeBoolean(isWhole);
          out.writeInt(news.size());
          for (Change change : news) {
            out.writeUTF(change.executorId);
            out.writeUTF(change.control == null ? "" : change.control.host());
            out.writeInt(change.control == null ? 0 : change.control.port());
          }
        });
  }

  @Override
  public synchronized void onDisconnected(RpcAddress executor) {
    Change joining = members.remove(executor);
    if (joining != null) {
      changes.remove(joining.number);
      departures.add(enter(joining.executorId, null).number);
      if (departures.size() > MOST_DEPARTURES) {
        lastForgotten = departures.remove();
        changes.remove(lastForgotten);
      }
    }
  }
}
