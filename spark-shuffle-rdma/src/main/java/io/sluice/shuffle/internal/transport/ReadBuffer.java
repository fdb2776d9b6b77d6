package io.sluice.shuffle.internal.transport;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Registered memory that one batch is read into. Closing gives it back. */
public final class ReadBuffer implements AutoCloseable {
  /** Room for data. A guard word fits behind it, at this offset. */
  public static final int DATA_BYTES = 512 * 1024;

  static final int TOTAL_BYTES = DATA_BYTES + 64;

  private final ReadBuffers owner;
  private final MemorySegment memory;
  private final ByteBuffer view;
  private final ReadList ranges = new ReadList();

  ReadBuffer(ReadBuffers owner, MemorySegment memory) {
    this.owner = owner;
    this.memory = memory;
    this.view = memory.asByteBuffer();
  }

  public MemorySegment memory() {
    return memory;
  }

  /** A part of the buffer for a channel to fill; valid until the next call. */
  public ByteBuffer window(int offset, int length) {
    return view.clear().position(offset).limit(offset + length);
  }

  /** An empty list for this buffer's next read; valid until the next call. */
  public ReadList newRanges() {
    ranges.clear();
    return ranges;
  }

  @Override
  public void close() {
    owner.giveBack(this);
  }
}
