package io.sluice.shuffle.internal.spark.read;

import java.io.IOException;
import java.io.InputStream;
import org.apache.spark.serializer.SerializerManager;

/**
 * A peer's bytes, decrypted and decompressed. Any {@link IOException} from below becomes a fetch
 * failure here, because a deserializer would take some of them for the end of its input.
 */
final class DecodedStream extends InputStream {
  private final PeerStream source;
  private final InputStream decoded;
  private boolean closed;

  DecodedStream(PeerStream source, SerializerManager serializers) {
    this.source = source;
    try {
      this.decoded = decode(source, serializers);
    } catch (IOException e) {
      throw source.corrupt(e);
    }
  }

  /** Some codecs read a header as they open, and Scala does not declare what that throws. */
  private static InputStream decode(PeerStream source, SerializerManager serializers)
      throws IOException {
    return serializers.wrapStream(source.blockId(), source);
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
