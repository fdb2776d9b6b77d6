package io.sluice.shuffle.internal.blocks;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** The arrays of full batches that have been decoded, kept for the next ones. */
public final class Spares {
  private final Queue<byte[]> arrays = new ArrayBlockingQueue<>(16);

  public Spares() {}

  public byte[] take(int size) {
    if (size < Batch.MOST_BYTES / 4 * 3) {
      return new byte[size];
    }
    byte[] spare = arrays.poll();
    return spare != null ? spare : new byte[Batch.MOST_BYTES];
  }

  /** Nothing may touch the array afterwards. */
  public void giveBack(byte[] array) {
    if (array.length == Batch.MOST_BYTES) {
      arrays.offer(array);
    }
  }
}
