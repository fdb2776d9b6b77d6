package io.sluice.shuffle.internal.net.rdma;

import io.sluice.internal.ffi.Memory;

/** An executor's link to its own pool. */
public record LocalLink(Memory pool) implements Link {
  @Override
  public void read(ReadList ranges, ReadBuffer buffer) {
    for (int i = 0; i < ranges.size(); i++) {
      buffer.memory().set(ranges.bufferOffset(i), pool, ranges.poolOffset(i), ranges.length(i));
    }
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
