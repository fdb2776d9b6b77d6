package io.sluice.shuffle.internal.spark.read;

import io.sluice.shuffle.internal.spark.config.Lz4;
import java.io.IOException;
import java.io.InputStream;

/**
 * A peer's bytes, decrypted and decompressed. Any {@link IOException} from below becomes a fetch
 * failure here, because a deserializer would take some of them for the end of its input.
 */
final class DecodedStream extends InputStream {
  private final PeerStream source;
  private final InputStream decoded;
  private boolean closed;

  DecodedStream(PeerStream source, ReduceTask task) {
    this.source = source;
    try {
      this.decoded = decode(source, task);
    } catch (IOException e) {
      throw source.corrupt(e);
    }
  }

  /** Some codecs read a header as they open, and Scala does not declare what that throws. */
  private static InputStream decode(PeerStream source, ReduceTask task) throws IOException {
    return task.format().isLz4() && !task.format().settings().encrypted()
        ? Lz4.decode(source)
        : task.env().serializerManager().wrapStream(source.blockId(), source);
  }

  @Override
  public int read() {
    try {
      return decoded.read();
    } catch (IOException e) {
      throw source.corrupt(e);
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    try {
      return decoded.read(into, offset, length);
    } catch (IOException e) {
      throw source.corrupt(e);
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      decoded.close();
    }
  }
}
