package io.sluice.shuffle.internal.format.lz4;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.UnaryOperator;
import java.util.zip.Checksum;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/** The streams of Spark's LZ4 codec, with a checksum that costs less for each frame. */
public final class Lz4 {
  private static final LZ4Factory CODECS = LZ4Factory.fastestInstance();

  /** A frame's header. One with no bytes after it ends a stream. */
  public static final int HEADER_BYTES = Long.BYTES + 1 + 3 * Integer.BYTES;

  private static final int SEED = 0x9747b28c;

  private Lz4() {}

  /** A stream that ends a frame at each flush. */
  public static OutputStream encode(
      OutputStream out, int blockSize, UnaryOperator<LZ4Compressor> policy) {
    return new LZ4BlockOutputStream(
        out,
        blockSize,
        policy.apply(CODECS.fastCompressor()),
        new FrameHash(),
        /* syncFlush= */ true);
  }

  public static InputStream decode(InputStream in) {
    return new Lz4Frames(in, CODECS.safeDecompressor());
  }

  /** How long a scratch array must be for {@link #frameBytes}. */
  public static int roomFor(int length) {
    return CODECS.fastCompressor().maxCompressedLength(length);
  }

  /** What Spark's codec would write for a frame of these bytes. */
  public static int frameBytes(byte[] bytes, int offset, int length, byte[] scratch) {
    int compressed =
        CODECS.fastCompressor().compress(bytes, offset, length, scratch, 0, scratch.length);
    return HEADER_BYTES + Math.min(length, compressed);
  }

  /** 28 bits, as the format has it. */
  static int checksum(byte[] bytes, int offset, int length) {
    return XxHash32.of(bytes, offset, length, SEED) & 0xFFFFFFF;
  }

  /**
   * Hashes a frame in one go, where Spark's streaming hash makes four native calls and allocates.
   */
  private static final class FrameHash implements Checksum {
    private static final long EMPTY = -1;
    private long value = EMPTY;

    @Override
    public void update(byte[] bytes, int offset, int length) {
      if (value != EMPTY) {
        throw new IllegalStateException("this lz4-java hashes a frame in parts");
      }
      value = checksum(bytes, offset, length);
    }

    @Override
    public void update(int one) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long getValue() {
      return value;
    }

    @Override
    public void reset() {
      value = EMPTY;
    }
  }
}
