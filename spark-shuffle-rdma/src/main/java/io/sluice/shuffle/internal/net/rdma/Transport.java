package io.sluice.shuffle.internal.net.rdma;

import java.io.IOException;

/** One way to offer this executor's pool to peers, and to read theirs. */
public interface Transport extends AutoCloseable {
  /** The name in {@code spark.shuffle.rdma.transports}. */
  String name();

  /** What a peer needs to connect to this pool. It may hold a secret: keep it out of logs. */
  byte[] address();

  /** Connects to the pool at a peer's {@link #address}, or says in time why it cannot. */
  Link connect(byte[] address) throws IOException;

  @Override
  void close();
}
