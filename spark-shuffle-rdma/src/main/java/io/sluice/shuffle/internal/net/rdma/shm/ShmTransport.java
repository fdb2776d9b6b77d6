package io.sluice.shuffle.internal.net.rdma.shm;

import io.sluice.shuffle.internal.conf.Settings;
import io.sluice.shuffle.internal.net.rdma.Link;
import io.sluice.shuffle.internal.net.rdma.Transport;
import io.sluice.shuffle.internal.protocol.Message;
import io.sluice.shuffle.internal.store.pool.Pool;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads a neighbour's memfd with {@code pread}. A mapping would be quicker, but would count the
 * neighbour's pool as this process's resident memory, which YARN kills for.
 */
public final class ShmTransport implements Transport {
  private final String bootId;
  private final byte[] address;

  public ShmTransport(Pool pool) throws IOException {
    bootId = Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
    Path process = Path.of("/proc/self").toRealPath();
    address =
        Message.encode(
            out -> {
              out.writeUTF(bootId);
              out.writeUTF(process + "/fd/" + pool.descriptor());
              out.writeUTF(pool.name());
            });
  }

  @Override
  public String name() {
    return Settings.SHM;
  }

  @Override
  public byte[] address() {
    return address.clone();
  }

  @Override
  public Link connect(byte[] peerAddress) throws IOException {
    DataInputStream in = Message.decode(peerAddress);
    if (!in.readUTF().equals(bootId)) {
      throw new IOException("it is on another host");
    }
    return new ShmLink(Path.of(in.readUTF()), in.readUTF());
  }

  @Override
  public void close() {}
}
