package io.sluice.shuffle.internal.owner;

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

  public long lengthOf(Part part) {
    return switch (part) {
      case INDEX -> indexBytes;
      case CHECKSUMS -> checksumBytes;
      case DATA -> dataBytes;
    };
  }

  public long offsetOf(Part part) {
    return switch (part) {
      case INDEX -> offset;
      case CHECKSUMS -> offset + indexBytes;
      case DATA -> offset + indexBytes + checksumBytes;
    };
  }
}
