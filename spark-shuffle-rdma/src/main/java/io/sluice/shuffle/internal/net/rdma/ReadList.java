package io.sluice.shuffle.internal.net.rdma;

import java.util.Arrays;
import java.util.Objects;

/** A reusable list of ranges of a pool, each with its place in a buffer. */
public final class ReadList {
  private long[] poolOffsets = new long[64];
  private int[] bufferOffsets = new int[64];
  private int[] lengths = new int[64];
  private int size;

  /** Adds a range, or extends the last one if the two touch on both sides. */
  public void add(long poolOffset, int bufferOffset, int length) {
    int last = size - 1;
    if (length == 0) {
      return;
    }
    if (last >= 0
        && poolOffsets[last] + lengths[last] == poolOffset
        && bufferOffsets[last] + lengths[last] == bufferOffset) {
      lengths[last] += length;
      return;
    }
    if (size == lengths.length) {
      poolOffsets = Arrays.copyOf(poolOffsets, 2 * size);
      bufferOffsets = Arrays.copyOf(bufferOffsets, 2 * size);
      lengths = Arrays.copyOf(lengths, 2 * size);
    }
    poolOffsets[size] = poolOffset;
    bufferOffsets[size] = bufferOffset;
    lengths[size++] = length;
  }

  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public long poolOffset(int range) {
    return poolOffsets[range];
  }

  public int bufferOffset(int range) {
    return bufferOffsets[range];
  }

  public int length(int range) {
    return lengths[range];
  }

  /** A device would answer one bad range by ending the connection for everyone who shares it. */
  public void checkBounds(long poolSize, ReadBuffer buffer) {
    for (int i = 0; i < size; i++) {
      Objects.checkFromIndexSize(poolOffsets[i], lengths[i], poolSize);
      Objects.checkFromIndexSize(bufferOffsets[i], lengths[i], buffer.memory().byteSize());
    }
  }
}
