package io.sluice.shuffle.internal.format.packing;

import java.util.Arrays;
import java.util.Objects;
import org.apache.spark.unsafe.Platform;

/** Collects a frame's bits. No number may have bits beyond its width. */
final class BitWriter {
  /** The bits after {@link #position} in its word are zero. */
  private long[] words = new long[64];

  private int position;

  void clear() {
    position = 0;
    words[0] = 0;
  }

  void write(long value, int width) {
    reserve(width);
    words[position >>> 6] |= value << position;
    words[(position >>> 6) + 1] = value >>> 1 >>> ~position;
    position += width;
  }

  /** Writes numbers of one width, each less a base. */
  void write(long[] values, int count, int width, long base) {
    if (FrameLayout.areWords(count, width, base)) {
      writeWords(values, Platform.LONG_ARRAY_OFFSET, count);
      return;
    }
    write(0, FrameLayout.startOfNumbers(position, width) - position);
    reserve(count * width);
    int next = position >>> 6;
    int used = position & 63;
    position += count * width;
    if (width > 0) {
      long[] into = words;
      long word = into[next];
      for (int i = 0; i < count; i++) {
        long value = values[i] - base;
        word |= value << used;
        if (used + width >= Long.SIZE) {
          into[next++] = word;
          word = value >>> 1 >>> ~used;
        }
        used = (used + width) & 63;
      }
      into[next] = word;
    }
  }

  /** Writes memory, addressed as for Spark's Platform, from the next whole word on. */
  void writeWords(Object base, long offset, int count) {
    reserve((count + 1) * Long.SIZE);
    int first = (position + Long.SIZE - 1) / Long.SIZE;
    long target = Platform.LONG_ARRAY_OFFSET + (long) first * Long.BYTES;
    Platform.copyMemory(base, offset, words, target, (long) count * Long.BYTES);
    words[first + count] = 0;
    position = (first + count) * Long.SIZE;
  }

  private void reserve(int bits) {
    int needed = (position + bits) / Long.SIZE + 2;
    if (words.length < needed) {
      words = Arrays.copyOf(words, Math.max(needed, 2 * words.length));
    }
  }

  int bytes() {
    return (position + Byte.SIZE - 1) / Byte.SIZE;
  }

  void copyTo(byte[] into, int offset) {
    Objects.checkFromIndexSize(offset, bytes(), into.length);
    Platform.copyMemory(
        words,
        Platform.LONG_ARRAY_OFFSET,
        into,
        (long) Platform.BYTE_ARRAY_OFFSET + offset,
        bytes());
  }
}
