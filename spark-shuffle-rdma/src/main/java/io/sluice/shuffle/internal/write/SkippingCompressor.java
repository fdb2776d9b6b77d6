package io.sluice.shuffle.internal.write;

import io.sluice.internal.util.Numbers;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Compressor;

/**
 * Stops compressing data that does not shrink, such as packed numbers. After a frame that gained
 * little, a growing number of frames are stored raw, which Spark's format allows.
 */
final class SkippingCompressor extends LZ4Compressor {
  /** A shorter frame says too little about the next, and is always compressed. */
  private static final int SMALLEST_SAMPLE = 4096;

  /** A frame must lose 1/128 of its size, so that pauses cost less than 1% of the bytes. */
  private static final int WORTHWHILE_SHIFT = 7;

  private static final int LONGEST_PAUSE = 16;

  private final LZ4Compressor compressor;
  private int pause;
  private int framesToSkip;

  SkippingCompressor(LZ4Compressor compressor) {
    this.compressor = compressor;
  }

  @Override
  public int compress(byte[] from, int offset, int length, byte[] to, int toOffset, int room) {
    if (length < SMALLEST_SAMPLE) {
      return compressor.compress(from, offset, length, to, toOffset, room);
    }
    if (framesToSkip > 0) {
      framesToSkip--;
      return length; // LZ4BlockOutputStream stores a frame raw unless it got shorter.
    }
    int compressed = compressor.compress(from, offset, length, to, toOffset, room);
    boolean worthwhile = compressed <= length - (length >> WORTHWHILE_SHIFT);
    pause = worthwhile ? 0 : Numbers.clamp(2L * pause, 1, LONGEST_PAUSE);
    framesToSkip = pause;
    return compressed;
  }

  @Override
  public int compress(
      ByteBuffer from, int offset, int length, ByteBuffer to, int toOffset, int room) {
    return compressor.compress(from, offset, length, to, toOffset, room);
  }
}
