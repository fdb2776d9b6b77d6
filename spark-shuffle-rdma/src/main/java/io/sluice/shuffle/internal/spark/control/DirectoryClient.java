package io.sluice.shuffle.internal.spark.control;

import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.util.RpcUtils;
import scala.reflect.ClassTag;

/** Talks to the driver's {@link Directory}, and keeps its list for a burst of connections. */
public final class DirectoryClient {
  private static final Duration ROSTER_LIFE = Duration.ofSeconds(10);

  private record Roster(Map<String, RpcAddress> members, long atNanos) {}

  private final RpcEndpointRef directory;
  private final Rpc rpc;
  private volatile Roster roster = new Roster(Map.of(), System.nanoTime());

  public DirectoryClient(RpcEndpointRef directory, Duration timeout) {
    this.directory = directory;
    this.rpc = new Rpc(timeout);
  }

  /** Finds the driver's directory, and throws if the driver has none. */
  public static DirectoryClient onExecutor(SparkEnv env, Duration timeout) throws SparkException {
    return new DirectoryClient(
        RpcUtils.makeDriverRef(Directory.NAME, env.conf(), env.rpcEnv()), timeout);
  }

  /** Waits as long as Spark does for its own registration: a failure here would be for good. */
  void register(String executorId, RpcAddress control) throws IOException {
    byte[] message =
        Message.encode(
            out -> {
              Message.writeEnum(out, Directory.Request.REGISTER);
              out.writeUTF(executorId);
              out.writeUTF(control.host());
              out.writeInt(control.port());
            });
    update(directory.askSync(message, ClassTag.apply(byte[].class)));
  }

  /**
   * Looks an executor up. An old list could send a connection to a host that is no longer there.
   */
  RpcAddress addressOf(String executorId) throws Unreadable {
    Roster known = roster;
    RpcAddress address = known.members.get(executorId);
    boolean isRecent = System.nanoTime() - known.atNanos < ROSTER_LIFE.toNanos();
    return address != null && isRecent ? address : askAddressOf(executorId);
  }

  RpcAddress askAddressOf(String executorId) throws Unreadable {
    RpcAddress address;
    try {
      address = update(ask(Directory.Request.LIST)).get(executorId);
    } catch (IOException e) {
      throw new Unreadable(
          Unreadable.Reason.PEER_SILENT, "the driver cannot say where it is: " + e);
    }
    if (address == null) {
      throw new Unreadable(Unreadable.Reason.PEER_GONE, "it has ended, or Sluice is off there");
    }
    return address;
  }

  private Map<String, RpcAddress> update(byte[] list) throws IOException {
    DataInputStream in = Message.decode(list);
    Map<String, RpcAddress> members = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      members.put(in.readUTF(), new RpcAddress(in.readUTF(), in.readInt()));
    }
    roster = new Roster(members, System.nanoTime());
    return members;
  }

  private byte[] ask(Directory.Request request) throws Unreadable {
    return rpc.ask(directory, Message.encode(out -> Message.writeEnum(out, request)));
  }
}
