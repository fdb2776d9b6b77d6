package io.sluice.shuffle.internal.format.packing;

import io.sluice.shuffle.internal.format.lz4.Lz4;

/**
 * Compresses a frame both ways now and then. Where whole rows repeat, LZ4 does better on them than
 * on their columns, and they stay plain until the next trial.
 */
final class PackingTrials {
  private static final int FRAMES_BETWEEN = 128;

  private byte[] scratch = {};
  private int framesLeft;
  private int triedBytes;
  private boolean packingWon;

  /** Call it once for each frame. A short one says little about a much longer one. */
  boolean isDue(int plainBytes) {
    return --framesLeft < 0 || plainBytes > 4 * triedBytes;
  }

  /** No packed bytes stand for a frame that is no shorter than its rows. */
  void hold(byte[] plain, int offset, int plainBytes, byte[] packed, int packedBytes) {
    packingWon =
        packedBytes > 0
            && compressed(packed, 0, packedBytes) < compressed(plain, offset, plainBytes);
    framesLeft = FRAMES_BETWEEN;
    triedBytes = plainBytes;
  }

  boolean packingWon() {
    return packingWon;
  }

  private int compressed(byte[] bytes, int offset, int length) {
    int room = Lz4.roomFor(length);
    scratch = scratch.length < room ? new byte[room] : scratch;
    return Lz4.frameBytes(bytes, offset, length, scratch);
  }
}
