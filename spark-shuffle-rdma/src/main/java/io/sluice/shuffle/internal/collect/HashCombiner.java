package io.sluice.shuffle.internal.collect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Aggregator;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one combined value for each key of each partition. The table grows and probes as Spark's
 * does, so a job whose output happens to rely on its order sees no change. Unlike Spark's, it keeps
 * each key's hash, and makes no object for a record.
 */
final class HashCombiner implements Arrangement {
  private static final int FIRST_SLOTS = 64;
  private static final double FULLEST = 0.7;
  private static final int PARTITION_STRIDE = 0x9e3779b9;
  private static final long FREE = 0;

  private final int partitions;
  private final KeyEquality keys;
  private final Aggregator<Object, Object, Object> aggregator;
  private final boolean byHash;
  private RecordBuffer entries;

  /** In each, a key's hash above its entry's number plus one. */
  private long[] slots = new long[FIRST_SLOTS];

  /**
   * @param byHash whether even a lone drain is in the order of the hashes, which compresses better
   */
  HashCombiner(
      int partitions,
      KeyEquality keys,
      Aggregator<Object, Object, Object> aggregator,
      boolean byHash) {
    this.partitions = partitions;
    this.keys = keys;
    this.aggregator = aggregator;
    this.byHash = byHash;
    this.entries = new RecordBuffer(partitions);
  }

  @Override
  public void add(int partition, @Nullable Object key, @Nullable Object value) {
    int hash = keys.hash(key);
    int mask = slots.length - 1;
    int at = home(hash, partition) & mask;
    for (int step = 1; slots[at] != FREE; at = (at + step++) & mask) {
      int entry = entryOf(slots[at]);
      if (hashOf(slots[at]) == hash
          && entries.partition(entry) == partition
          && keys.same(key, entries.key(entry))) {
        Object combined = entries.value(entry);
        Object merged = aggregator.mergeValue().apply(combined, value);
        entries.setValue(entry, merged);
        return;
      }
    }
    int entry = entries.add(partition, key, aggregator.createCombiner().apply(value));
    slots[at] = (long) hash << Integer.SIZE | (entry + 1);
    if (entries.size() > (int) (FULLEST * slots.length)) {
      grow();
    }
  }

  private void grow() {
    long[] larger = new long[2 * slots.length];
    int mask = larger.length - 1;
    for (long slot : slots) {
      if (slot != FREE) {
        int at = home(hashOf(slot), entries.partition(entryOf(slot))) & mask;
        for (int step = 1; larger[at] != FREE; step++) {
          at = (at + step) & mask;
        }
        larger[at] = slot;
      }
    }
    slots = larger;
  }

  private static int home(int hash, int partition) {
    return Murmur3_x86_32.hashInt(hash + partition * PARTITION_STRIDE, 0);
  }

  private static int hashOf(long slot) {
    return (int) (slot >> Integer.SIZE);
  }

  private static int entryOf(long slot) {
    return (int) slot - 1;
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public SizeEstimate estimate() {
    return entries
        .estimate()
        .plus((long) Long.BYTES * slots.length + 2L * Integer.BYTES * entries.size());
  }

  @Override
  public Cursor drain(boolean forMerge) {
    int used = 0;
    for (long slot : slots) {
      if (slot != FREE) {
        slots[used++] = slot;
      }
    }
    if (forMerge || byHash) {
      Arrays.sort(slots, 0, used);
    }
    int[] order = new int[used];
    Arrays.setAll(order, at -> entryOf(slots[at]));
    slots = new long[FIRST_SLOTS];
    Cursor combined = entries.in(entries.byPartition(order));
    entries = new RecordBuffer(partitions);
    return combined;
  }

  @Override
  public Cursor merge(List<Cursor> drains) {
    return new Recombined(
        new MergingCursor(
            drains, (one, other) -> Integer.compare(keys.hash(one), keys.hash(other))));
  }

  /** Combines what several drains have of a key. Other keys with its hash may lie in between. */
  private final class Recombined extends Cursor {
    private final Cursor source;
    private final List<@Nullable Object> groupKeys = new ArrayList<>();
    private final List<@Nullable Object> groupValues = new ArrayList<>();
    private boolean sourceIsAhead;
    private int given;

    Recombined(Cursor source) {
      this.source = source;
    }

    @Override
    public boolean advance() throws IOException {
      if (given == groupKeys.size() && !readGroup()) {
        return end();
      }
      key = groupKeys.get(given);
      value = groupValues.get(given++);
      return true;
    }

    private boolean readGroup() throws IOException {
      groupKeys.clear();
      groupValues.clear();
      given = 0;
      if (!sourceIsAhead && !source.advance()) {
        return false;
      }
      partition = source.partition;
      int hash = keys.hash(source.key);
      do {
        addToGroup();
        sourceIsAhead = source.advance();
      } while (sourceIsAhead && source.partition == partition && keys.hash(source.key) == hash);
      return true;
    }

    private void addToGroup() {
      for (int at = 0; at < groupKeys.size(); at++) {
        if (keys.same(source.key, groupKeys.get(at))) {
          groupValues.set(at, aggregator.mergeCombiners().apply(groupValues.get(at), source.value));
          return;
        }
      }
      groupKeys.add(source.key);
      groupValues.add(source.value);
    }
  }
}
