package io.sluice.shuffle.internal.protocol;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * Where a map output was put in its owner's ring. It is intact while the tail has not passed {@code
 * position}.
 *
 * @param offset where the output starts in the pool
 */
public record Placement(
    long position, long offset, long indexBytes, long checksumBytes, long dataBytes) {
  /** Below every tail, and with room for no range. */
  public static final Placement NOT_IN_RING = new Placement(-1, 0, 0, 0, 0);

  /** Below every tail, and with room for any range. */
  public static final Placement OVERWRITTEN =
      new Placement(-1, 0, Long.MAX_VALUE, Long.MAX_VALUE, 0);

  /** How many partitions it has entries for. */
  public long partitions(boolean withChecksums) {
    long indexed = indexBytes / Long.BYTES - 1;
    return withChecksums ? Math.min(indexed, checksumBytes / Long.BYTES) : indexed;
  }

  void writeTo(DataOutputStream out) throws IOException {
    out.writeLong(position);
    out.writeLong(offset);
    out.writeLong(indexBytes);
    out.writeLong(checksumBytes);
    out.writeLong(dataBytes);
  }

  static Placement readFrom(DataInputStream in) throws IOException {
    return new Placement(in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong());
  }

  public long offsetOf(OutputPart part) {
    return switch (part) {
      case INDEX -> offset;
      case CHECKSUMS -> offset + indexBytes;
      case DATA -> offset + indexBytes + checksumBytes;
    };
  }
}
