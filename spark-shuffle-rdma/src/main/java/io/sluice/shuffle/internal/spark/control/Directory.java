package io.sluice.shuffle.internal.spark.control;

import io.sluice.shuffle.internal.entry.BytesEndpoint;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcEnv;
import org.jspecify.annotations.Nullable;

/** The driver's part: it lists where live executors take control messages. */
public final class Directory extends BytesEndpoint {
  static final String NAME = "sluice-directory";

  enum Request {
    REGISTER,
    LIST
  }

  private record Member(String executorId, RpcAddress control) {}

  /** By the address of each executor's connection to the driver, whose end means that it left. */
  private final Map<RpcAddress, Member> members = new HashMap<>();

  public Directory(RpcEnv rpcEnv) {
    super(rpcEnv);
  }

  public RpcEndpointRef start() {
    return rpcEnv().setupEndpoint(NAME, this);
  }

  @Override
  protected void handle(byte[] message, @Nullable RpcCallContext caller) throws IOException {
    DataInputStream in = Message.decode(message);
    Request request = Message.readEnum(in, Request.class);
    if (caller != null) {
      if (request == Request.REGISTER) {
        members.put(
            caller.senderAddress(),
            new Member(in.readUTF(), new RpcAddress(in.readUTF(), in.readInt())));
      }
      caller.reply(Message.encode(this::writeMembers));
    }
  }

  private void writeMembers(DataOutputStream out) throws IOException {
    out.writeInt(members.size());
    for (Member member : members.values()) {
      out.writeUTF(member.executorId);
      out.writeUTF(member.control.host());
      out.writeInt(member.control.port());
    }
  }

  @Override
  public void onDisconnected(RpcAddress executor) {
    members.remove(executor);
  }
}
