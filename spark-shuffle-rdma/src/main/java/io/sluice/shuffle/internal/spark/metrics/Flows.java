package io.sluice.shuffle.internal.spark.metrics;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.SluiceMetrics.Flow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The driver's sums for each pair of executors, and the small picture that it makes of them. */
final class Flows {
  /** Its square, times 24 bytes, is the most memory that this takes. */
  private static final int SLOTS = 1024;

  private static final int MOST_NAMED = 15;

  /** The slot of the executors that have lost their own. */
  private static final int OTHERS = 0;

  private static final int BYTES = 0;
  private static final int READS = 1;
  private static final int MICROS = 2;
  private static final int WIDTH = 3;

  /** The one that was seen longest ago comes first. */
  private final Map<String, Integer> slots = new LinkedHashMap<>(16, 0.75f, true);

  /** For each reader's slot, the three sums of each owner's. */
  private final List<long[]> rows = new ArrayList<>(List.of(new long[SLOTS * WIDTH]));

  private boolean changed;

  void add(String reader, String owner, Reads reads) {
    long[] row = rows.get(slot(reader));
    int at = slot(owner) * WIDTH;
    row[at + BYTES] += reads.bytes();
    row[at + READS] += reads.count();
    row[at + MICROS] += reads.micros();
    changed = true;
  }

  private int slot(String executor) {
    Integer slot = slots.get(executor);
    if (slot == null) {
      slot = rows.size();
      if (slot < SLOTS) {
        rows.add(new long[SLOTS * WIDTH]);
      } else {
        slot = requireNonNull(slots.remove(slots.keySet().iterator().next()));
        giveToOthers(slot);
      }
      slots.put(executor, slot);
    }
    return slot;
  }

  private void giveToOthers(int slot) {
    move(rows.get(slot), 0, rows.get(OTHERS), 0, SLOTS * WIDTH);
    rows.forEach(row -> move(row, slot * WIDTH, row, OTHERS * WIDTH, WIDTH));
  }

  private static void move(long[] from, int start, long[] to, int target, int length) {
    for (int i = 0; i < length; i++) {
      to[target + i] += from[start + i];
      from[start + i] = 0;
    }
  }

  /** The flows of the slowest executors, with all others as one. Empty if nothing is new. */
  List<Flow> takeNews() {
    if (!changed) {
      return List.of();
    }
    changed = false;
    List<Map.Entry<String, Integer>> named = slowest();
    List<String> names = new ArrayList<>(List.of(""));
    int[] place = new int[SLOTS];
    for (Map.Entry<String, Integer> executor : named) {
      place[executor.getValue()] = names.size();
      names.add(executor.getKey());
    }
    long[][][] sums = new long[names.size()][names.size()][WIDTH];
    for (int reader = 0; reader < rows.size(); reader++) {
      long[] row = rows.get(reader);
      for (int at = 0; at < rows.size() * WIDTH; at++) {
        sums[place[reader]][place[at / WIDTH]][at % WIDTH] += row[at];
      }
    }
    List<Flow> flows = new ArrayList<>();
    for (int reader = 0; reader < names.size(); reader++) {
      for (int owner = 0; owner < names.size(); owner++) {
        long[] sum = sums[reader][owner];
        if (sum[READS] > 0) {
          flows.add(
              new Flow(names.get(reader), names.get(owner), sum[BYTES], sum[READS], sum[MICROS]));
        }
      }
    }
    return flows;
  }

  /** By the mean latency of an executor's own reads or of those from it, whichever is worse. */
  private List<Map.Entry<String, Integer>> slowest() {
    long[][] asReader = new long[rows.size()][WIDTH];
    long[][] asOwner = new long[rows.size()][WIDTH];
    for (int reader = 0; reader < rows.size(); reader++) {
      long[] row = rows.get(reader);
      for (int at = 0; at < rows.size() * WIDTH; at++) {
        asReader[reader][at % WIDTH] += row[at];
        asOwner[at / WIDTH][at % WIDTH] += row[at];
      }
    }
    return slots.entrySet().stream()
        .sorted(
            Comparator.comparingLong(
                each -> -Math.max(mean(asReader[each.getValue()]), mean(asOwner[each.getValue()]))))
        .limit(MOST_NAMED)
        .toList();
  }

  private static long mean(long[] sums) {
    return sums[MICROS] / Math.max(1, sums[READS]);
  }
}
