package io.sluice.shuffle.internal.transport;

import java.lang.foreign.MemorySegment;

/** An executor's link to its own pool. */
public record LocalLink(MemorySegment pool) implements Link {
  @Override
  public void read(ReadList ranges, ReadBuffer buffer) {
    for (int i = 0; i < ranges.size(); i++) {
      MemorySegment.copy(
          pool, ranges.poolOffset(i), buffer.memory(), ranges.bufferOffset(i), ranges.length(i));
    }
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
