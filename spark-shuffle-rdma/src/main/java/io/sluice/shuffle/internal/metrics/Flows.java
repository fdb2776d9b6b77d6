package io.sluice.shuffle.internal.metrics;

import io.sluice.shuffle.SluiceMetrics.Flow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The driver's sums for each pair of executors, and the small picture that it makes of them. Where
 * there are more executors than slots, the later ones count as one, until one proves to be slow.
 */
final class Flows {
  /** Its square, times 24 bytes, is the most memory that the pairs take. */
  private static final int SLOTS = 1024;

  private static final int MOST_EXECUTORS = 1 << 15;
  private static final int MOST_NAMED = 15;

  /** The slot of the executors that have none of their own. */
  private static final int OTHERS = 0;

  private static final int BYTES = 0;
  private static final int READS = 1;
  private static final int MICROS = 2;
  private static final int WIDTH = 3;

  private static final class Executor {
    final String id;
    ReadSums asReader = new ReadSums(0, 0, 0);
    ReadSums asOwner = asReader;
    int slot = OTHERS;

    Executor(String id) {
      this.id = id;
    }

    /** The mean latency of its own reads or of those from it, whichever is worse. */
    long micros() {
      return Math.max(mean(asReader), mean(asOwner));
    }

    private static long mean(ReadSums reads) {
      return reads.micros() / Math.max(1, reads.count());
    }
  }

  /** The one that was seen longest ago comes first. */
  private final Map<String, Executor> executors = new LinkedHashMap<>(16, 0.75f, true);

  /** For each reader's slot, the three sums of each owner's. */
  private final List<long[]> rows = new ArrayList<>(List.of(new long[SLOTS * WIDTH]));

  private boolean changed;

  void add(String readerId, String ownerId, ReadSums reads) {
    Executor reader = executor(readerId);
    Executor owner = executor(ownerId);
    reader.asReader = reader.asReader.plus(reads);
    owner.asOwner = owner.asOwner.plus(reads);
    long[] row = rows.get(reader.slot);
    int at = owner.slot * WIDTH;
    row[at + BYTES] += reads.bytes();
    row[at + READS] += reads.count();
    row[at + MICROS] += reads.micros();
    changed = true;
  }

  private Executor executor(String id) {
    Executor executor = executors.get(id);
    if (executor == null) {
      executor = new Executor(id);
      if (rows.size() < SLOTS) {
        executor.slot = rows.size();
        rows.add(new long[SLOTS * WIDTH]);
      } else if (executors.size() == MOST_EXECUTORS) {
        Iterator<Executor> oldest = executors.values().iterator();
        passSlot(oldest.next(), executor);
        oldest.remove();
      }
      executors.put(id, executor);
    }
    return executor;
  }

  /** It takes a step for each slot, which is too slow to do for each report. */
  private void passSlot(Executor from, Executor to) {
    int slot = from.slot;
    if (slot != OTHERS) {
      move(rows.get(slot), 0, rows.get(OTHERS), 0, SLOTS * WIDTH);
      rows.forEach(row -> move(row, slot * WIDTH, row, OTHERS * WIDTH, WIDTH));
      from.slot = OTHERS;
      to.slot = slot;
    }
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
    List<String> names = new ArrayList<>(List.of(""));
    int[] place = new int[SLOTS];
    for (Executor executor : slowest()) {
      place[executor.slot] = names.size();
      names.add(executor.id);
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

  /** Each has a slot, taken if need be from the executor that was seen longest ago. */
  private List<Executor> slowest() {
    List<Executor> slowest =
        executors.values().stream()
            .sorted(Comparator.comparingLong(executor -> -executor.micros()))
            .limit(MOST_NAMED)
            .toList();
    Iterator<Executor> spare =
        executors.values().stream()
            .filter(executor -> executor.slot != OTHERS && !slowest.contains(executor))
            .iterator();
    for (Executor executor : slowest) {
      if (executor.slot == OTHERS) {
        passSlot(spare.next(), executor);
      }
    }
    return slowest;
  }
}
