package io.sluice.shuffle.internal.fetch;

import io.sluice.internal.util.Numbers;
import io.sluice.shuffle.internal.owner.FileRanges;

/** Verified bytes of a scan, on the heap. */
public final class Batch {
  /** Room for an array's header, or G1 would give each batch of a small heap a whole region. */
  public static final int MOST_BYTES = FileRanges.MAX_BYTES - 64;

  private byte[] bytes = {};
  private int length;
  private long fetchNanos;

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** From the request to the last byte. */
  public long fetchNanos() {
    return fetchNanos;
  }

  void setFetchNanos(long nanos) {
    fetchNanos = nanos;
  }

  byte[] resize(int newLength, int most) {
    if (bytes.length < newLength) {
      bytes = new byte[Numbers.clamp(2L * bytes.length, newLength, most)];
    }
    length = newLength;
    return bytes;
  }
}
