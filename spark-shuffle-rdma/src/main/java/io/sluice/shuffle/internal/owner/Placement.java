package io.sluice.shuffle.internal.owner;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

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

  /** How many partitions it has entries for. */
  public long partitions(boolean withChecksums) {
    long indexed = indexBytes / Long.BYTES - 1;
    return withChecksums ? Math.min(indexed, checksumBytes / Long.BYTES) : indexed;
  }

  static void writeAll(DataOutputStream out, Map<Long, Placement> byMapId) throws IOException {
    out.writeInt(byMapId.size());
    for (Map.Entry<Long, Placement> entry : byMapId.entrySet()) {
      Placement placement = entry.getValue();
      out.writeLong(entry.getKey());
      out.writeLong(placement.position);
      out.writeLong(placement.offset);
      out.writeLong(placement.indexBytes);
      out.writeLong(placement.checksumBytes);
      out.writeLong(placement.dataBytes);
    }
  }

  static Map<Long, Placement> readAll(DataInputStream in) throws IOException {
    Map<Long, Placement> byMapId = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      byMapId.put(
          in.readLong(),
          new Placement(in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong()));
    }
    return byMapId;
  }

  public long offsetOf(Part part) {
    return switch (part) {
      case INDEX -> offset;
      case CHECKSUMS -> offset + indexBytes;
      case DATA -> offset + indexBytes + checksumBytes;
    };
  }
}
