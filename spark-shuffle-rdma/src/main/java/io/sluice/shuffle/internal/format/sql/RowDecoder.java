package io.sluice.shuffle.internal.format.sql;

import io.sluice.shuffle.internal.format.packing.FrameLayout;
import io.sluice.shuffle.internal.format.packing.FrameReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import scala.Tuple2;
import scala.collection.AbstractIterator;

/**
 * Points one row at each record in turn, where it lies in a buffer or an unpacked frame. As with
 * Spark's deserializer, a row is good until the next call of {@link #next}, whatever {@link
 * #hasNext} does meanwhile.
 */
final class RowDecoder extends AbstractIterator<Tuple2<Object, Object>> {
  private static final VarHandle SIZE =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final int FIRST_BUFFER = 4096;

  /** Beyond this the buffer grows only for a row that needs it. */
  private static final int USUAL_BUFFER = 64 * 1024;

  private static final int LARGEST_BUFFER = Integer.MAX_VALUE - 8;

  private final InputStream in;
  private final Function<IOException, RuntimeException> corrupt;
  private final UnsafeRow row;
  private final Tuple2<Object, Object> record;
  private final FrameReader frame;
  private byte[] buffer = new byte[FIRST_BUFFER];
  private int position;
  private int limit;
  private int rowsInFrame;
  private int nextInFrame;

  RowDecoder(int fields, InputStream in, Function<IOException, RuntimeException> corrupt) {
    this.in = in;
    this.corrupt = corrupt;
    this.row = new UnsafeRow(fields);
    this.record = new Tuple2<>(0, row);
    this.frame = new FrameReader(fields);
    fill(1);
  }

  @Override
  public boolean hasNext() {
    return nextInFrame < rowsInFrame || position < limit;
  }

  @Override
  public Tuple2<Object, Object> next() {
    if (nextInFrame < rowsInFrame) {
      return nextOfFrame();
    }
    if (limit - position < Integer.BYTES) {
      require(Integer.BYTES);
    }
    int size = (int) SIZE.get(buffer, position);
    position += Integer.BYTES;
    if (size < 0) {
      unpack(size);
      return nextOfFrame();
    }
    if (size >= LARGEST_BUFFER) {
      throw corrupt.apply(new IOException("a row's size is " + size));
    }
    requireAndLookAhead(size);
    row.pointTo(buffer, (long) Platform.BYTE_ARRAY_OFFSET + position, size);
    position += size;
    return record;
  }

  private Tuple2<Object, Object> nextOfFrame() {
    row.pointTo(frame.base(), frame.offset(nextInFrame), frame.size(nextInFrame));
    nextInFrame++;
    return record;
  }

  private void unpack(int size) {
    try {
      int bytes = FrameLayout.bytesOfFrame(size);
      requireAndLookAhead(bytes);
      rowsInFrame = frame.unpack(buffer, position, bytes);
      nextInFrame = 0;
      position += bytes;
    } catch (IOException e) {
      throw corrupt.apply(e);
    }
  }

  /** Reads one byte more, if there is one, so that hasNext need not touch the buffer. */
  private void requireAndLookAhead(int bytes) {
    if (limit - position <= bytes) {
      fill(bytes + 1);
      require(bytes);
    }
  }

  private void require(int bytes) {
    fill(bytes);
    if (limit - position < bytes) {
      throw corrupt.apply(new EOFException("the bytes end within a row"));
    }
  }

  /** Reads until the buffer holds so many bytes, or the stream ends. */
  private void fill(int bytes) {
    try {
      while (limit - position < bytes) {
        if (limit == buffer.length) {
          makeRoom();
        }
        int count = in.read(buffer, limit, buffer.length - limit);
        if (count < 0) {
          return;
        }
        limit += count;
      }
    } catch (IOException e) {
      throw corrupt.apply(e);
    }
  }

  /** Grows with the bytes that really come, so that a corrupt size cannot exhaust the heap. */
  private void makeRoom() {
    boolean grow = buffer.length < USUAL_BUFFER || position == 0;
    byte[] target = grow ? new byte[(int) Math.min(2L * buffer.length, LARGEST_BUFFER)] : buffer;
    System.arraycopy(buffer, position, target, 0, limit - position);
    buffer = target;
    limit -= position;
    position = 0;
  }
}
