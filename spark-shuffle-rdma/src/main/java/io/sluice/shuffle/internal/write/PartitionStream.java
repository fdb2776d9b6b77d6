package io.sluice.shuffle.internal.write;

import java.io.OutputStream;
import java.util.Objects;

/** Leads a serializer's bytes into the buffers of one partition at a time, or nowhere. */
final class PartitionStream extends OutputStream {
  private static final int NOWHERE = -1;

  private final PartitionBuffers buffers;
  private final byte[] one = new byte[1];
  private int partition = NOWHERE;

  PartitionStream(PartitionBuffers buffers) {
    this.buffers = buffers;
  }

  void leadTo(int target) {
    partition = Objects.checkIndex(target, Integer.MAX_VALUE);
  }

  void leadNowhere() {
    partition = NOWHERE;
  }

  @Override
  public void write(int value) {
    one[0] = (byte) value;
    write(one, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (partition != NOWHERE) {
      buffers.append(partition, bytes, offset, length);
    }
  }
}
