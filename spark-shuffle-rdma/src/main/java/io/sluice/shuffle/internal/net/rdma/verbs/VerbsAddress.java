package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.shuffle.internal.protocol.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Where a pool can be read, and the secrets that allow it. */
record VerbsAddress(
    InetSocketAddress listener,
    ConnectToken token,
    int readDepth,
    long poolAddress,
    long poolSize,
    int remoteKey) {

  byte[] encode() {
    return Message.encode(
        out -> {
          out.writeBoolean(true);
          Message.writeBytes(out, listener.getAddress().getAddress());
          out.writeShort(listener.getPort());
          out.writeLong(token.high());
          out.writeLong(token.low());
          out.writeInt(readDepth);
          out.writeLong(poolAddress);
          out.writeLong(poolSize);
          out.writeInt(remoteKey);
        });
  }

  /** What an executor offers while it has no port, so that its peers need not dial to find out. */
  static byte[] encodeAbsence(String reason) {
    return Message.encode(
        out -> {
          out.writeBoolean(false);
          out.writeUTF(reason);
        });
  }

  static VerbsAddress decode(byte[] bytes) throws IOException {
    DataInputStream in = Message.decode(bytes);
    if (!in.readBoolean()) {
      throw new IOException("that executor has left its RDMA port: " + in.readUTF());
    }
    return new VerbsAddress(
        new InetSocketAddress(
            InetAddress.getByAddress(Message.readBytes(in)), in.readUnsignedShort()),
        new ConnectToken(in.readLong(), in.readLong()),
        in.readInt(),
        in.readLong(),
        in.readLong(),
        in.readInt());
  }

  @Override
  public String toString() {
    return listener.getAddress().getHostAddress() + ":" + listener.getPort();
  }
}
