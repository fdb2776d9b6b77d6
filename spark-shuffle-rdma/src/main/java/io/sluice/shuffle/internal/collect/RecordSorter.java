package io.sluice.shuffle.internal.collect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders records by partition, then by key if there is an ordering, then by arrival. */
final class RecordSorter implements Arrangement {
  private static final int SHORTEST_MERGE = 8;

  private final int partitions;
  private final @Nullable Comparator<@Nullable Object> ordering;
  private RecordBuffer entries;

  RecordSorter(int partitions, @Nullable Comparator<@Nullable Object> ordering) {
    this.partitions = partitions;
    this.ordering = ordering;
    this.entries = new RecordBuffer(partitions);
  }

  @Override
  public void add(int partition, @Nullable Object key, @Nullable Object value) {
    entries.add(partition, key, value);
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public SizeEstimate estimate() {
    return entries.estimate().plus(2L * Integer.BYTES * entries.size());
  }

  @Override
  public Cursor drain(boolean forMerge) {
    int[] order = new int[entries.size()];
    Arrays.setAll(order, entry -> entry);
    if (ordering != null) {
      sort(order.clone(), order, 0, order.length, ordering);
    }
    Cursor sorted = entries.in(entries.byPartition(order));
    entries = new RecordBuffer(partitions);
    return sorted;
  }

  /**
   * A merge sort of two equal ranges, into the second. It moves the entries' numbers, since the
   * garbage collector must be told of every reference that moves.
   */
  private void sort(int[] spare, int[] into, int from, int to, Comparator<@Nullable Object> keys) {
    if (to - from < SHORTEST_MERGE) {
      insertionSort(into, from, to, keys);
      return;
    }
    int middle = (from + to) >>> 1;
    sort(into, spare, from, middle, keys);
    sort(into, spare, middle, to, keys);
    int left = from;
    int right = middle;
    int next = from;
    if (keys.compare(entries.key(spare[middle - 1]), entries.key(spare[middle])) > 0) {
      while (left < middle && right < to) {
        boolean inOrder = keys.compare(entries.key(spare[left]), entries.key(spare[right])) <= 0;
        into[next++] = inOrder ? spare[left++] : spare[right++];
      }
    }
    System.arraycopy(spare, left, into, next, middle - left);
    System.arraycopy(spare, right, into, right, to - right);
  }

  private void insertionSort(int[] order, int from, int to, Comparator<@Nullable Object> keys) {
    for (int next = from + 1; next < to; next++) {
      int entry = order[next];
      int at = next;
      for (; at > from && keys.compare(entries.key(order[at - 1]), entries.key(entry)) > 0; at--) {
        order[at] = order[at - 1];
      }
      order[at] = entry;
    }
  }

  @Override
  public Cursor merge(List<Cursor> drains) {
    return new MergingCursor(drains, ordering);
  }
}
