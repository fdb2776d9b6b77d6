package io.sluice.shuffle.internal.format.packing;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.spark.unsafe.Platform;

/** Gives Spark's own deserializer the plain rows of a stream that may hold packed frames. */
final class UnpackingStream extends InputStream {
  private final DataInputStream in;
  private final FrameReader frames;
  private final byte[] one = new byte[1];
  private byte[] bytes = new byte[Integer.BYTES];
  private ByteBuffer sizes = ByteBuffer.wrap(bytes);
  private int position;
  private int limit;

  /** What is left of a row that was not packed, after {@link #bytes}. */
  private int plain;

  UnpackingStream(InputStream in, int fields) {
    this.in = new DataInputStream(in);
    this.frames = new FrameReader(fields);
  }

  @Override
  public int read() throws IOException {
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (position == limit && plain == 0 && !startNext()) {
      return -1;
    }
    if (position == limit) {
      int count = in.read(into, offset, Math.min(length, plain));
      plain -= Math.max(count, 0);
      return count;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(bytes, position, into, offset, count);
    position += count;
    return count;
  }

  private boolean startNext() throws IOException {
    if (in.read(bytes, 0, 1) < 0) {
      return false;
    }
    try {
      in.readFully(bytes, 1, Integer.BYTES - 1);
      int size = sizes.getInt(0);
      limit = size < 0 ? unpack(FrameLayout.bytesOfFrame(size)) : Integer.BYTES;
      plain = Math.max(size, 0);
      position = 0;
      return true;
    } catch (EOFException e) {
      // Spark's deserializer would take that for the end of the rows.
      throw new IOException("the bytes end within a row", e);
    }
  }

  private int unpack(int length) throws IOException {
    makeRoom(length);
    in.readFully(bytes, 0, length);
    int rows = frames.unpack(bytes, 0, length);
    int total = 0;
    for (int row = 0; row < rows; row++) {
      total += Integer.BYTES + frames.size(row);
    }
    makeRoom(total);
    for (int row = 0, at = 0; row < rows; at += frames.size(row++)) {
      sizes.putInt(at, frames.size(row));
      at += Integer.BYTES;
      long target = (long) Platform.BYTE_ARRAY_OFFSET + at;
      Platform.copyMemory(frames.base(), frames.offset(row), bytes, target, frames.size(row));
    }
    return total;
  }

  private void makeRoom(int length) {
    if (bytes.length < length) {
      bytes = new byte[length];
      sizes = ByteBuffer.wrap(bytes);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
