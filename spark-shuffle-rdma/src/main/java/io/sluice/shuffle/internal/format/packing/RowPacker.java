package io.sluice.shuffle.internal.format.packing;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Takes the bytes of Spark SQL's serializer in pieces of any size, and writes the rows as packed
 * frames. A row that is too long for a frame, or that a spill has cut, passes as it is.
 */
public final class RowPacker extends OutputStream {
  private final byte[] rows = new byte[FrameLayout.FRAME_BYTES];
  private final ByteBuffer sizes = ByteBuffer.wrap(rows);
  private final ByteBuffer packed = ByteBuffer.allocate(FrameLayout.FRAME_BYTES);
  private final FrameWriter frame;
  private final PackingTrials trials = new PackingTrials();
  private OutputStream out = OutputStream.nullOutputStream();
  private int filled;

  /** How many of the coming bytes pass as they are. */
  private long plain;

  public RowPacker(int fields) {
    frame = new FrameWriter(fields, rows);
  }

  /** Starts a block, or a piece of one, whose first so many bytes are the rest of a row. */
  public void begin(OutputStream block, long restOfRow) {
    out = block;
    plain = restOfRow;
    filled = 0;
    frame.clear();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = (int) Math.min(length - done, plain > 0 ? plain : rows.length - filled);
      if (plain > 0) {
        out.write(bytes, offset + done, count);
        plain -= count;
      } else {
        System.arraycopy(bytes, offset + done, rows, filled, count);
        filled += count;
        if (filled == rows.length) {
          drain();
        }
      }
      done += count;
    }
  }

  public void end() throws IOException {
    drain();
    out.write(rows, 0, filled);
  }

  /** Writes all but the start of a row that can go into the next frame. */
  private void drain() throws IOException {
    int start = 0;
    while (filled - start >= Integer.BYTES) {
      int end = collect(start);
      if (end > start) {
        writeFrame(start, end - start);
      } else if (fitsFrame(sizes.getInt(start))) {
        break;
      } else {
        long length = (long) Integer.BYTES + sizes.getInt(start);
        end = (int) Math.min(start + length, filled);
        out.write(rows, start, end - start);
        plain = length - (end - start);
      }
      start = end;
    }
    System.arraycopy(rows, start, rows, 0, filled - start);
    filled -= start;
  }

  private boolean fitsFrame(int size) {
    return size <= rows.length - Integer.BYTES && frame.takes(size);
  }

  /** Adds rows to the frame, and returns where they end. */
  private int collect(int start) {
    int end = start;
    while (filled - end >= Integer.BYTES && frame.rows() < FrameLayout.MOST_ROWS) {
      int size = sizes.getInt(end);
      if (size > filled - end - Integer.BYTES || !frame.takes(size)) {
        break;
      }
      frame.add(end + Integer.BYTES, size);
      end += Integer.BYTES + size;
    }
    return end;
  }

  private void writeFrame(int start, int length) throws IOException {
    boolean onTrial = trials.isDue(length);
    int packedLength = onTrial || trials.packingWon() ? pack(length) : 0;
    frame.clear();
    if (onTrial) {
      trials.hold(rows, start, length, packed.array(), packedLength);
    }
    if (packedLength > 0 && trials.packingWon()) {
      out.write(packed.array(), 0, packedLength);
    } else {
      out.write(rows, start, length);
    }
  }

  /** Returns the frame's length, or 0 if it is no shorter than the rows. */
  private int pack(int plainLength) {
    BitWriter bits = frame.pack();
    int length = Integer.BYTES + bits.bytes();
    if (length >= plainLength) {
      return 0;
    }
    packed.putInt(0, FrameLayout.sizeOfFrame(bits.bytes()));
    bits.copyTo(packed.array(), Integer.BYTES);
    return length;
  }
}
