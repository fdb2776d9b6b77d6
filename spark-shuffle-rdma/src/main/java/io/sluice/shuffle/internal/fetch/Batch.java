package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.FileRanges;

/** Verified bytes of a scan, on the heap. */
public final class Batch {
  private byte[] bytes = {};
  private int length;

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  byte[] resize(int newLength) {
    if (bytes.length < newLength) {
      bytes = new byte[Math.clamp(2L * bytes.length, newLength, FileRanges.MAX_BYTES)];
    }
    length = newLength;
    return bytes;
  }
}
