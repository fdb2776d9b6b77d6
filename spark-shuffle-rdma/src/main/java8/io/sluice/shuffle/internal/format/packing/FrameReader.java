package io.sluice.shuffle.internal.format.packing;

import static io.sluice.shuffle.internal.format.packing.FrameLayout.require;

import java.io.IOException;
import org.apache.spark.unsafe.Platform;

/**
 * Turns a frame back into its rows, which stay in place until the next frame. Whatever the bytes,
 * its buffers stay within the limits of {@link FrameLayout}.
 */
public final class FrameReader {
  private final int nullWords;
  private final int fixedWords;
  private final BitReader bits = new BitReader();
  private final NumberReader numbers = new NumberReader(bits);
  private long[] words = {};
  private long[] column = {};

  // For each row, in words: its start, its first word that no value has filled, and the length of
  // the value that comes there.
  private int[] starts = {};
  private int[] cursors = {};
  private int[] lengths = {};
  private int rows;

  public FrameReader(int fields) {
    nullWords = FrameLayout.nullWords(fields);
    fixedWords = nullWords + fields;
  }

  /** Returns the number of rows, which is at least one. */
  public int unpack(byte[] frame, int offset, int length) throws IOException {
    bits.load(frame, offset, length);
    placeRows();
    for (int word = 0; word < fixedWords; word++) {
      boolean points = word >= nullWords && bits.read(1) == 1;
      numbers.read(column, rows);
      if (points) {
        restorePointers();
      }
      scatter(word);
      if (points) {
        readValues();
      }
    }
    for (int row = 0; row < rows; row++) {
      lengths[row] = starts[row + 1] - cursors[row];
    }
    readValues();
    require(bits.isAtEnd());
    return rows;
  }

  /** With {@link #offset} and {@link #size}, the address of a row for Spark's Platform. */
  public Object base() {
    return words;
  }

  public long offset(int row) {
    return Platform.LONG_ARRAY_OFFSET + (long) starts[row] * Long.BYTES;
  }

  public int size(int row) {
    return (starts[row + 1] - starts[row]) * Long.BYTES;
  }

  private void placeRows() throws IOException {
    rows = (int) bits.read(FrameLayout.ROW_COUNT_BITS);
    require(rows > 0 && rows <= FrameLayout.MOST_ROWS);
    if (column.length < rows) {
      column = new long[rows + rows / 4];
      starts = new int[column.length + 1];
      cursors = new int[column.length];
      lengths = new int[column.length];
    }
    numbers.read(column, rows);
    int end = 0;
    for (int row = 0; row < rows; row++) {
      require(
          column[row] >= fixedWords && column[row] <= FrameLayout.FRAME_BYTES / Long.BYTES - end);
      cursors[row] = end + fixedWords;
      end += (int) column[row];
      starts[row + 1] = end;
    }
    if (words.length < end) {
      words = new long[end + end / 4];
    }
  }

  private void scatter(int word) {
    for (int row = 0; row < rows; row++) {
      words[starts[row] + word] = column[row];
    }
  }

  /** The column holds each value's bytes plus one, or zero for a null. */
  private void restorePointers() throws IOException {
    for (int row = 0; row < rows; row++) {
      long bytes = column[row] - 1;
      require(bytes >= -1 && bytes <= (long) (starts[row + 1] - cursors[row]) * Long.BYTES);
      lengths[row] = FrameLayout.wordsFor(bytes);
      long offset = (long) (cursors[row] - starts[row]) * Long.BYTES;
      column[row] = bytes < 0 ? 0 : offset << Integer.SIZE | bytes;
    }
  }

  private void readValues() throws IOException {
    int columns = FrameLayout.columnsFor(lengths, rows);
    if (columns == FrameLayout.WHOLE) {
      readWhole();
    } else {
      for (int word = 0; word < columns; word++) {
        readWordOfEach(word);
      }
    }
  }

  private void readWhole() throws IOException {
    for (int row = 0; row < rows; row++) {
      bits.readWords(words, cursors[row], lengths[row]);
      cursors[row] += lengths[row];
    }
  }

  private void readWordOfEach(int word) throws IOException {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      count += lengths[row] > word ? 1 : 0;
    }
    numbers.read(column, count);
    for (int row = 0, next = 0; row < rows; row++) {
      if (lengths[row] > word) {
        words[cursors[row]++] = column[next++];
      }
    }
  }
}
