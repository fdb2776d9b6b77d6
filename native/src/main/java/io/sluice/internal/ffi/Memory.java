package io.sluice.internal.ffi;

import static io.sluice.internal.ffi.AddressSpace.SPAN;
import static io.sluice.internal.ffi.AddressSpace.index;
import static io.sluice.internal.ffi.AddressSpace.window;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A range of native memory. Each access checks its bounds, and pins the memory while it lasts.
 * Numbers are in the host's byte order.
 */
@SuppressWarnings("try") // A pin is only ever closed.
public final class Memory {
  public static final Memory NULL = new Memory(0, 0, null);

  private static final Pin NOT_OWNED = () -> {};
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final long address;
  private final long size;
  private final @Nullable Arena arena;

  Memory(long address, long size, @Nullable Arena arena) {
    this.address = address;
    this.size = size;
    this.arena = arena;
  }

  /** A pointer that a library gave. Nothing knows where its memory ends, or when it is freed. */
  public static Memory at(long address) {
    return new Memory(address, address <= 0 ? 0 : Long.MAX_VALUE - address, null);
  }

  public long address() {
    return address;
  }

  public long byteSize() {
    return size;
  }

  public Memory asSlice(long offset) {
    return asSlice(offset, size - offset);
  }

  public Memory asSlice(long offset, long length) {
    return new Memory(locate(offset, length), length, arena);
  }

  /** For as long as native code, or a buffer from {@link #asByteBuffer}, uses the memory. */
  public Pin pin() {
    return arena == null ? NOT_OWNED : arena.pin();
  }

  /** A buffer over at most 1 GiB. It checks nothing, so use it only under a {@link #pin}. */
  public ByteBuffer asByteBuffer() {
    if (size > SPAN) {
      throw new IllegalStateException("a buffer cannot show " + size + " bytes");
    }
    return window(address).slice(index(address), (int) size);
  }

  private long locate(long offset, long length) {
    return address + Objects.checkFromIndexSize(offset, length, size);
  }

  public byte getByte(long offset) {
    long at = locate(offset, Byte.BYTES);
    try (Pin pin = pin()) {
      return window(at).get(index(at));
    }
  }

  public void setByte(long offset, byte value) {
    long at = locate(offset, Byte.BYTES);
    try (Pin pin = pin()) {
      window(at).put(index(at), value);
    }
  }

  public short getShort(long offset) {
    long at = locate(offset, Short.BYTES);
    try (Pin pin = pin()) {
      return window(at).getShort(index(at));
    }
  }

  public void setShort(long offset, short value) {
    long at = locate(offset, Short.BYTES);
    try (Pin pin = pin()) {
      window(at).putShort(index(at), value);
    }
  }

  public int getInt(long offset) {
    long at = locate(offset, Integer.BYTES);
    try (Pin pin = pin()) {
      return window(at).getInt(index(at));
    }
  }

  public void setInt(long offset, int value) {
    long at = locate(offset, Integer.BYTES);
    try (Pin pin = pin()) {
      window(at).putInt(index(at), value);
    }
  }

  public long getLong(long offset) {
    long at = locate(offset, Long.BYTES);
    try (Pin pin = pin()) {
      return window(at).getLong(index(at));
    }
  }

  public void setLong(long offset, long value) {
    long at = locate(offset, Long.BYTES);
    try (Pin pin = pin()) {
      window(at).putLong(index(at), value);
    }
  }

  /** Stores an aligned word in one piece. */
  public void setLongVolatile(long offset, long value) {
    long at = locate(offset, Long.BYTES);
    try (Pin pin = pin()) {
      LONGS.setVolatile(window(at), index(at), value);
    }
  }

  public Memory getPointer(long offset) {
    return at(getLong(offset));
  }

  public void setPointer(long offset, Memory value) {
    setLong(offset, value.address);
  }

  /** The C string that starts here. */
  public String getString() {
    int length = 0;
    while (getByte(length) != 0) {
      length++;
    }
    return new String(asSlice(0, length).toArray(), UTF_8);
  }

  public byte[] toArray() {
    byte[] bytes = new byte[Math.toIntExact(size)];
    get(0, bytes, 0, bytes.length);
    return bytes;
  }

  public void get(long offset, byte[] target, int from, int length) {
    long at = locate(offset, length);
    try (Pin pin = pin()) {
      for (long done = 0; done < length; done += SPAN) {
        window(at + done).get(index(at), target, from + (int) done, step(length - done));
      }
    }
  }

  public void set(long offset, byte[] source, int from, int length) {
    long at = locate(offset, length);
    try (Pin pin = pin()) {
      for (long done = 0; done < length; done += SPAN) {
        window(at + done).put(index(at), source, from + (int) done, step(length - done));
      }
    }
  }

  /** The two ranges must not overlap. */
  public void set(long offset, Memory source, long from, long length) {
    long at = locate(offset, length);
    long origin = source.locate(from, length);
    try (Pin pin = pin();
        Pin other = source.pin()) {
      for (long done = 0; done < length; done += SPAN) {
        window(at + done).put(index(at), window(origin + done), index(origin), step(length - done));
      }
    }
  }

  /** Copies to the start, and returns this. */
  public Memory copyFrom(byte[] source) {
    set(0, source, 0, source.length);
    return this;
  }

  /** Returns this. */
  public Memory fill(byte value) {
    byte[] pattern = new byte[(int) Math.min(size, 1 << 16)];
    Arrays.fill(pattern, value);
    for (long done = 0; done < size; done += pattern.length) {
      set(done, pattern, 0, (int) Math.min(pattern.length, size - done));
    }
    return this;
  }

  public boolean contentEquals(Memory other) {
    boolean equal = size == other.size;
    try (Pin pin = pin();
        Pin otherPin = other.pin()) {
      for (long done = 0; equal && done < size; done += SPAN) {
        int length = step(size - done);
        equal =
            asSlice(done, length).asByteBuffer().equals(other.asSlice(done, length).asByteBuffer());
      }
    }
    return equal;
  }

  private static int step(long remaining) {
    return (int) Math.min(remaining, SPAN);
  }
}
