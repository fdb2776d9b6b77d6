package io.sluice.shuffle.internal.owner;

import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Ranges of one kind of file in a shuffle's map outputs, which together fit a staging slot. */
public final class FileRanges {
  public static final int MAX_RANGES = 4096;
  public static final int MAX_BYTES = StagingSlots.SLOT_BYTES;

  private final int shuffleId;
  private final Part part;
  private final long[] mapIds;
  private final long[] offsets;
  private final int[] lengths;
  private int size;
  private int bytes;

  public FileRanges(int shuffleId, Part part, int capacity) {
    this.shuffleId = shuffleId;
    this.part = part;
    this.mapIds = new long[capacity];
    this.offsets = new long[capacity];
    this.lengths = new int[capacity];
  }

  /** Adds as much of a range as fits, and returns how much that was. */
  public int add(long mapId, long offset, long length) {
    int taken = size == mapIds.length ? 0 : (int) Math.min(length, MAX_BYTES - bytes);
    if (taken > 0) {
      mapIds[size] = mapId;
      offsets[size] = offset;
      lengths[size++] = taken;
      bytes += taken;
    }
    return taken;
  }

  public void clear() {
    size = 0;
    bytes = 0;
  }

  public int shuffleId() {
    return shuffleId;
  }

  public Part part() {
    return part;
  }

  public int size() {
    return size;
  }

  public int bytes() {
    return bytes;
  }

  public long mapId(int range) {
    return mapIds[range];
  }

  public long offset(int range) {
    return offsets[range];
  }

  public int length(int range) {
    return lengths[range];
  }

  void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(shuffleId);
    Message.writeEnum(out, part);
    out.writeInt(size);
    for (int i = 0; i < size; i++) {
      out.writeLong(mapIds[i]);
      out.writeLong(offsets[i]);
      out.writeInt(lengths[i]);
    }
  }

  static FileRanges readFrom(DataInputStream in) throws IOException {
    int shuffleId = in.readInt();
    Part part = Message.readEnum(in, Part.class);
    int size = Message.readBelow(in, MAX_RANGES + 1, "the number of ranges");
    FileRanges ranges = new FileRanges(shuffleId, part, size);
    for (int i = 0; i < size; i++) {
      long mapId = in.readLong();
      long offset = in.readLong();
      int length = in.readInt();
      boolean sane = offset >= 0 && length > 0 && offset + length > 0;
      if (!sane || ranges.add(mapId, offset, length) != length) {
        throw new IOException("range " + i + " is out of bounds");
      }
    }
    return ranges;
  }
}
