package io.sluice.shuffle.internal.format.packing;

import org.apache.spark.unsafe.Platform;

/**
 * Packs rows into a frame. It needs no schema, and keeps every bit of a row, whatever that holds: a
 * field counts as a pointer only if it points at the next value in each row.
 */
final class FrameWriter {
  private final int nullWords;
  private final int fixedWords;
  private final byte[] source;
  private final BitWriter bits = new BitWriter();
  private final NumberWriter numbers = new NumberWriter(bits);
  private final long[] column = new long[FrameLayout.MOST_ROWS];

  // For each row: its offset in the source; then in words its length, its first word that is not
  // yet written, and the length of the value that lies there.
  private final int[] starts = new int[FrameLayout.MOST_ROWS];
  private final int[] sizes = new int[FrameLayout.MOST_ROWS];
  private final int[] cursors = new int[FrameLayout.MOST_ROWS];
  private final int[] lengths = new int[FrameLayout.MOST_ROWS];
  private int rows;

  /** The source has no more than {@link FrameLayout#FRAME_BYTES}. */
  FrameWriter(int fields, byte[] source) {
    this.nullWords = FrameLayout.nullWords(fields);
    this.fixedWords = nullWords + fields;
    this.source = source;
  }

  boolean takes(int size) {
    return size % Long.BYTES == 0 && size / Long.BYTES >= fixedWords;
  }

  /** Adds a row that it {@link #takes}, and that lies wholly in the source. */
  void add(int offset, int size) {
    starts[rows] = offset;
    sizes[rows] = size / Long.BYTES;
    rows++;
  }

  int rows() {
    return rows;
  }

  void clear() {
    rows = 0;
  }

  BitWriter pack() {
    bits.clear();
    bits.write(rows, FrameLayout.ROW_COUNT_BITS);
    for (int row = 0; row < rows; row++) {
      column[row] = sizes[row];
      cursors[row] = fixedWords;
    }
    numbers.write(column, rows);
    for (int word = 0; word < fixedWords; word++) {
      gather(word);
      boolean points = word >= nullWords && holdsPointers();
      bits.write(points ? 1 : 0, word >= nullWords ? 1 : 0);
      if (points) {
        writePointers();
        writeValues();
      } else {
        numbers.write(column, rows);
      }
    }
    for (int row = 0; row < rows; row++) {
      lengths[row] = sizes[row] - cursors[row];
    }
    writeValues();
    return bits;
  }

  private long wordOf(int row, int word) {
    return Platform.getLong(source, offsetOf(row, word));
  }

  private long offsetOf(int row, int word) {
    return (long) Platform.BYTE_ARRAY_OFFSET + starts[row] + (long) word * Long.BYTES;
  }

  private void gather(int word) {
    for (int row = 0; row < rows; row++) {
      column[row] = wordOf(row, word);
    }
  }

  private boolean holdsPointers() {
    long any = 0;
    for (int row = 0; row < rows; row++) {
      long pointer = column[row];
      boolean isNextValue =
          pointer >>> Integer.SIZE == (long) cursors[row] * Long.BYTES
              && FrameLayout.wordsFor(bytesOf(pointer)) <= sizes[row] - cursors[row];
      if (pointer != 0 && !isNextValue) {
        return false;
      }
      any |= pointer;
    }
    return any != 0;
  }

  private static long bytesOf(long pointer) {
    return Integer.toUnsignedLong((int) pointer);
  }

  private void writePointers() {
    for (int row = 0; row < rows; row++) {
      long bytes = bytesOf(column[row]);
      lengths[row] = FrameLayout.wordsFor(bytes);
      column[row] = column[row] == 0 ? 0 : bytes + 1;
    }
    numbers.write(column, rows);
  }

  private void writeValues() {
    int columns = FrameLayout.columnsFor(lengths, rows);
    if (columns == FrameLayout.WHOLE) {
      writeWhole();
    } else {
      for (int word = 0; word < columns; word++) {
        writeWordOfEach(word);
      }
    }
  }

  private void writeWhole() {
    for (int row = 0; row < rows; row++) {
      bits.writeWords(source, offsetOf(row, cursors[row]), lengths[row]);
      cursors[row] += lengths[row];
    }
  }

  private void writeWordOfEach(int word) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      if (lengths[row] > word) {
        column[count++] = wordOf(row, cursors[row]++);
      }
    }
    numbers.write(column, count);
  }
}
