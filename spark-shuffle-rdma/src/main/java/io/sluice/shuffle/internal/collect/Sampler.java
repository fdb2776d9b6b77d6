package io.sluice.shuffle.internal.collect;

import io.sluice.shuffle.internal.shim.ObjectSizes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;

/**
 * Estimates the bytes of a table's keys and values from a sample, which is spread evenly over the
 * table and differs each time.
 *
 * <p>A sample would miss a few huge entries. So the entries that changed last are measured too, and
 * those that changed during a burst of allocation. Those that prove far larger than the mean are
 * outliers, which every later estimate measures and none scales up.
 */
final class Sampler {
  private static final int RECENT = Collector.CHECK_EVERY;
  private static final int BURST_TIMES_MEAN = 8;

  /** The first sample is not scaled up. It takes the charge for objects that entries share. */
  private static final int FIRST_SAMPLE = 32;

  private static final int SECOND_SAMPLE = 96;

  /** Where entries hold many objects, a pass measures fewer of them. */
  private static final int VISITS_IN_A_PASS = 2048;

  private static final int VISITS_FOR_A_SUSPECT = 4;

  private static final long LEAST_OUTLIER_BYTES = 64 << 10;
  private static final int OUTLIER_TIMES_MEAN = 16;

  /** Steps of this part of a circle leave even gaps, after any number of them. */
  private static final double GOLDEN_SECTION = 0.6180339887;

  private final int[] recent = new int[RECENT];

  /** Seeded, so that a task that runs again takes the same samples. */
  private final SplittableRandom random = new SplittableRandom(0);

  private final Set<Integer> suspects = new LinkedHashSet<>();
  private final long allocatedAtStart = SizeTracker.ALLOCATED.getAsLong();
  private long allocatedBeforeRecent = allocatedAtStart;
  private long changes;
  private List<Integer> outliers = List.of();
  private long meanBytes;

  void noteChange(int entry) {
    recent[(int) changes & (RECENT - 1)] = entry;
    if (++changes % RECENT == 0) {
      checkForBurst();
    }
  }

  private void checkForBurst() {
    long allocated = SizeTracker.ALLOCATED.getAsLong();
    long burst = allocated - allocatedBeforeRecent;
    allocatedBeforeRecent = allocated;
    if (burst >= LEAST_OUTLIER_BYTES
        && burst >= BURST_TIMES_MEAN * (allocated - allocatedAtStart) / (changes / RECENT)) {
      suspectRecent();
    }
  }

  private void suspectRecent() {
    for (int entry : recent) {
      suspects.add(entry);
    }
  }

  SizeEstimate estimate(RecordBuffer entries) {
    if (entries.size() == 0) {
      return new SizeEstimate(0, 0);
    }
    Survey survey = new Survey(entries);
    outliers.forEach(survey::measure);
    suspectRecent();
    outliers.forEach(suspects::remove);
    int visits = VISITS_IN_A_PASS + VISITS_FOR_A_SUSPECT * suspects.size();
    survey.pass(RECENT / 4, suspects.size(), visits, suspects.iterator()::next);
    suspects.clear();
    outliers = List.copyOf(survey.large);
    survey.pass(FIRST_SAMPLE / 4, FIRST_SAMPLE, VISITS_IN_A_PASS, survey::draw);
    long bytesBefore = survey.bytes;
    int leftBefore = survey.left();
    survey.pass(SECOND_SAMPLE / 4, SECOND_SAMPLE, VISITS_IN_A_PASS, survey::draw);
    double each = (double) (survey.bytes - bytesBefore) / Math.max(1, leftBefore - survey.left());
    long bytes = survey.bytes + (long) (each * survey.left());
    meanBytes = bytes / entries.size();
    allocatedBeforeRecent = SizeTracker.ALLOCATED.getAsLong(); // Measuring is no burst.
    return new SizeEstimate(bytes, survey.sizes.visits());
  }

  /** The entries that one estimate has measured, each once. */
  private final class Survey {
    final ObjectSizes sizes = new ObjectSizes();
    final List<Integer> large = new ArrayList<>();
    long bytes;

    private final RecordBuffer entries;
    private final Set<Integer> measured = new HashSet<>();
    private final int mask;
    private final int stride;
    private int position;

    Survey(RecordBuffer entries) {
      this.entries = entries;
      mask = 2 * Integer.highestOneBit(entries.size()) - 1;
      stride = (int) (GOLDEN_SECTION * mask) | 1; // Odd, so that it comes to every entry.
      position = random.nextInt() & mask;
    }

    int left() {
      return entries.size() - measured.size();
    }

    int draw() {
      do {
        position = (position + stride) & mask;
      } while (position >= entries.size() || measured.contains(position));
      return position;
    }

    /** Measures the least number of entries, and more up to the most while the visits last. */
    void pass(int least, int most, int visits, IntSupplier next) {
      int end = sizes.visits() + visits;
      for (int done = 0;
          done < most && left() > 0 && (done < least || sizes.visits() < end);
          done++) {
        measure(next.getAsInt());
      }
    }

    void measure(int entry) {
      long added = sizes.add(entries.key(entry)) + sizes.add(entries.value(entry));
      measured.add(entry);
      bytes += added;
      if (added >= Math.max(LEAST_OUTLIER_BYTES, OUTLIER_TIMES_MEAN * meanBytes)) {
        large.add(entry);
      }
    }
  }
}
