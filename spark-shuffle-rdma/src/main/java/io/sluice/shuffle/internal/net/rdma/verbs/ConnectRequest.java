package io.sluice.shuffle.internal.net.rdma.verbs;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The private data of a connect request.
 *
 * @param dialer tells the executors apart, so that a new connection can replace a broken one
 */
record ConnectRequest(ConnectToken token, long dialer, int readDepth) {
  private static final int BYTES = 3 * Long.BYTES + Integer.BYTES;

  byte[] encode() {
    return ByteBuffer.allocate(BYTES)
        .putLong(token.high())
        .putLong(token.low())
        .putLong(dialer)
        .putInt(readDepth)
        .array();
  }

  /** Returns null for data that is too short. InfiniBand pads it, so longer is normal. */
  static @Nullable ConnectRequest decode(ByteBuffer data) {
    return data.remaining() < BYTES
        ? null
        : new ConnectRequest(
            new ConnectToken(data.getLong(), data.getLong()), data.getLong(), data.getInt());
  }
}
