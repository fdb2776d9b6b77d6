package io.sluice.shuffle.internal.net.rdma;

import static java.util.Objects.requireNonNull;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.Pin;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Registered memory that one batch is read into. Closing gives it back. */
public final class ReadBuffer implements AutoCloseable {
  /** Room for data. A guard word fits behind it, at this offset. */
  public static final int DATA_BYTES = 512 * 1024;

  static final int TOTAL_BYTES = DATA_BYTES + 64;

  private final ReadBuffers owner;
  private final Memory memory;
  private final ByteBuffer view;
  private final ReadList ranges = new ReadList();
  private @Nullable Pin lent;

  ReadBuffer(ReadBuffers owner, Memory memory) {
    this.owner = owner;
    this.memory = memory;
    this.view = memory.asByteBuffer();
  }

  /** Until it is given back, a channel or a device may write to it, so it must not be freed. */
  void lend() {
    lent = memory.pin();
  }

  public Memory memory() {
    return memory;
  }

  /** A part of the buffer for a channel to fill; valid until the next call. */
  public ByteBuffer window(int offset, int length) {
    requireNonNull(lent, "The buffer was given back");
    return view.clear().position(offset).limit(offset + length);
  }

  /** An empty list for this buffer's next read; valid until the next call. */
  public ReadList newRanges() {
    ranges.clear();
    return ranges;
  }

  @Override
  public void close() {
    Pin pin = lent;
    if (pin != null) {
      lent = null;
      pin.close();
      owner.giveBack(this);
    }
  }
}
