package io.sluice.shuffle.internal.protocol;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** The arrays of full batches that have been decoded, kept for the next ones. */
public final class SpareArrays {
  private final Queue<byte[]> arrays = new ArrayBlockingQueue<>(16);

  public SpareArrays() {}

  public byte[] take(int size) {
    if (size < BlockBatch.MOST_BYTES / 4 * 3) {
      return new byte[size];
    }
    byte[] spare = arrays.poll();
    return spare != null ? spare : new byte[BlockBatch.MOST_BYTES];
  }

  /** Nothing may touch the array afterwards. */
  public void giveBack(byte[] array) {
    if (array.length == BlockBatch.MOST_BYTES) {
      arrays.offer(array);
    }
  }
}
