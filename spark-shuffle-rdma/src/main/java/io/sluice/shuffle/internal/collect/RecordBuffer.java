package io.sluice.shuffle.internal.collect;

import io.sluice.shuffle.internal.shim.ObjectSizes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records in memory, numbered in the order of their arrival. */
final class RecordBuffer {
  /** Twice as many still make a legal array. */
  static final int MOST = 1 << 28;

  private static final int FIRST_CAPACITY = 64;

  private final int partitionCount;
  private final Sampler sampler = new Sampler();
  private @Nullable Object[] keysAndValues = new Object[2 * FIRST_CAPACITY];

  /** Empty if there is only one. */
  private int[] partitions;

  private int size;

  RecordBuffer(int partitionCount) {
    this.partitionCount = partitionCount;
    this.partitions = new int[partitionCount > 1 ? FIRST_CAPACITY : 0];
  }

  /** Returns the entry's number. */
  int add(int partition, @Nullable Object key, @Nullable Object value) {
    if (2 * size == keysAndValues.length) {
      keysAndValues = Arrays.copyOf(keysAndValues, 2 * keysAndValues.length);
      partitions = Arrays.copyOf(partitions, 2 * partitions.length);
    }
    keysAndValues[2 * size] = key;
    keysAndValues[2 * size + 1] = value;
    if (partitionCount > 1) {
      partitions[size] = partition;
    }
    sampler.noteChange(size);
    return size++;
  }

  int size() {
    return size;
  }

  int partition(int entry) {
    return partitionCount > 1 ? partitions[entry] : 0;
  }

  @Nullable Object key(int entry) {
    return keysAndValues[2 * entry];
  }

  @Nullable Object value(int entry) {
    return keysAndValues[2 * entry + 1];
  }

  void setValue(int entry, @Nullable Object value) {
    keysAndValues[2 * entry + 1] = value;
    sampler.noteChange(entry);
  }

  SizeEstimate estimate() {
    return sampler
        .estimate(this)
        .plus(
            ObjectSizes.REFERENCE_BYTES * keysAndValues.length
                + (long) Integer.BYTES * partitions.length);
  }

  /** The same entries by partition, and within each in the order given. */
  int[] byPartition(int[] order) {
    if (partitionCount <= 1) {
      return order;
    }
    int[] next = new int[partitionCount + 1];
    for (int entry = 0; entry < size; entry++) {
      next[partitions[entry] + 1]++;
    }
    for (int partition = 1; partition < partitionCount; partition++) {
      next[partition] += next[partition - 1];
    }
    int[] grouped = new int[size];
    for (int entry : order) {
      grouped[next[partitions[entry]]++] = entry;
    }
    return grouped;
  }

  Cursor in(int[] order) {
    return new Cursor() {
      private int done;

      @Override
      public boolean advance() {
        if (done == order.length) {
          return end();
        }
        int entry = order[done++];
        partition = RecordBuffer.this.partition(entry);
        key = RecordBuffer.this.key(entry);
        value = RecordBuffer.this.value(entry);
        return true;
      }
    };
  }
}
