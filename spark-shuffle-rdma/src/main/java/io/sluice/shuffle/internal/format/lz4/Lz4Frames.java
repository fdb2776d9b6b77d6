package io.sluice.shuffle.internal.format.lz4;

import static io.sluice.shuffle.internal.format.lz4.Lz4.HEADER_BYTES;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4SafeDecompressor;

/**
 * Reads joined streams of Spark's LZ4 codec, and answers as that codec's stream does. Up to Spark
 * 4.1, lz4-java's own stream takes only the decompressor that trusts its input, and so can crash
 * the JVM on a damaged block.
 */
final class Lz4Frames extends InputStream {
  private static final long MAGIC = littleEndian("LZ4Block".getBytes(US_ASCII)).getLong();
  private static final int RAW = 0x10;
  private static final int COMPRESSED = 0x20;
  private static final int SMALLEST_BLOCK_SIZE = 1024;

  private final InputStream in;
  private final LZ4SafeDecompressor decompressor;
  private final byte[] headerBytes = new byte[HEADER_BYTES];
  private final ByteBuffer header = littleEndian(headerBytes);
  private byte[] packed = {};
  private byte[] frame = {};
  private int position;
  private int limit;
  private boolean ended;

  Lz4Frames(InputStream in, LZ4SafeDecompressor decompressor) {
    this.in = in;
    this.decompressor = decompressor;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(frame[position++]) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, available());
    System.arraycopy(frame, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public long skip(long count) throws IOException {
    int skipped = count > 0 && fill() ? (int) Math.min(count, available()) : 0;
    position += skipped;
    return skipped;
  }

  @Override
  public int available() {
    return limit - position;
  }

  /** Returns whether there is a byte. An empty frame only ends one of the joined streams. */
  private boolean fill() throws IOException {
    while (position == limit && !ended) {
      int count = in.readNBytes(headerBytes, 0, HEADER_BYTES);
      if (count == HEADER_BYTES) {
        limit = readFrame();
        position = 0;
      } else if (count == 0) {
        ended = true;
      } else {
        throw cutShort();
      }
    }
    return position < limit;
  }

  private int readFrame() throws IOException {
    require(header.clear().getLong() == MAGIC);
    int token = header.get();
    int stored = header.getInt();
    int length = header.getInt();
    int checksum = header.getInt();
    int method = token & 0xf0;
    require(length >= 0 && length <= SMALLEST_BLOCK_SIZE << (token & 0x0f));
    if (length == 0) {
      require((method == RAW || method == COMPRESSED) && stored == 0 && checksum == 0);
      return 0;
    }
    frame = withRoom(frame, length);
    if (method == RAW) {
      require(stored == length);
      readFully(frame, length);
    } else {
      require(method == COMPRESSED && stored > 0 && stored <= length + length / 255 + 16);
      packed = withRoom(packed, stored);
      readFully(packed, stored);
      try {
        require(decompressor.decompress(packed, 0, stored, frame, 0, length) == length);
      } catch (LZ4Exception e) {
        throw new IOException("Stream is corrupted", e);
      }
    }
    require(Lz4.checksum(frame, 0, length) == checksum);
    return length;
  }

  private static byte[] withRoom(byte[] buffer, int length) {
    return buffer.length >= length ? buffer : new byte[Math.max(length, buffer.length / 2 * 3)];
  }

  private void readFully(byte[] into, int length) throws IOException {
    if (in.readNBytes(into, 0, length) < length) {
      throw cutShort();
    }
  }

  private static EOFException cutShort() {
    return new EOFException("Stream ended prematurely");
  }

  private static void require(boolean sound) throws IOException {
    if (!sound) {
      throw new IOException("Stream is corrupted");
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
