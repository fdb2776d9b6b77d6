package io.sluice.shuffle.internal.format.packing;

/** Writes a column of numbers in whichever way takes the fewest bits. It overwrites the column. */
final class NumberWriter {
  /** About what the second header of a column of runs takes. */
  private static final int RUNS_OVERHEAD_BITS = 16;

  private static final int SAMPLE = 8;

  private final BitWriter bits;

  // What the last survey found.
  private int way;
  private int width;
  private long base;
  private int runs;

  NumberWriter(BitWriter bits) {
    this.bits = bits;
  }

  /** The count is at least one. */
  void write(long[] values, int count) {
    if (looksRandom(values, count)) {
      choose(FrameLayout.RANGE, Long.SIZE, 0);
      writeEach(values, count);
      return;
    }
    survey(values, count);
    if (count + runs * width + RUNS_OVERHEAD_BITS < count * width) {
      bits.write(FrameLayout.RUNS, FrameLayout.WAY_BITS);
      keepChanges(values, count);
      writeEach(values, runs);
    } else {
      writeEach(values, count);
    }
  }

  /** Hashes are common in shuffles, and a survey of them is wasted. */
  private static boolean looksRandom(long[] values, int count) {
    int leaps = 0;
    while (leaps < Math.min(SAMPLE, count - 1)
        && Math.abs(values[leaps + 1] - values[leaps]) > 1L << 56) {
      leaps++;
    }
    return leaps == SAMPLE;
  }

  private void survey(long[] values, int count) {
    long least = values[0];
    long most = values[0];
    long belowPositives = Long.MAX_VALUE;
    long anyStep = 0;
    long previous = values[0];
    int changes = 0;
    for (int i = 0; i < count; i++) {
      long value = values[i];
      long step = value - previous;
      least = Math.min(least, value);
      most = Math.max(most, value);
      belowPositives = Math.min(belowPositives, (value - 1) & Long.MAX_VALUE);
      anyStep |= step;
      changes += (int) ((step | -step) >>> 63);
      previous = value;
    }
    runs = changes + 1;
    choose(FrameLayout.RANGE, widthOf(most - least), least);
    // A null is a zero, which would otherwise spoil a narrow range of dates or keys.
    if (least == 0 && most > 0 && widthOf(most - belowPositives) < width) {
      choose(FrameLayout.RANGE_OR_ZERO, widthOf(most - belowPositives), belowPositives);
    }
    if (widthOf(anyStep) < width) {
      choose(FrameLayout.STEPS, widthOf(anyStep), values[0]);
    }
  }

  private void choose(int newWay, int newWidth, long newBase) {
    way = newWay;
    width = newWidth;
    base = newWidth == Long.SIZE ? 0 : newBase;
  }

  private static int widthOf(long unsigned) {
    int width = Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    return width > Integer.SIZE ? (width + Byte.SIZE - 1) & -Byte.SIZE : width;
  }

  /** Writes a bit for each value that starts a run, and moves those values to the front. */
  private void keepChanges(long[] values, int count) {
    long previous = ~values[0];
    int kept = 0;
    for (int done = 0; done < count; done += Long.SIZE) {
      int some = Math.min(count - done, Long.SIZE);
      long changes = 0;
      for (int i = 0; i < some; i++) {
        long value = values[done + i];
        long changed = ((value - previous) | (previous - value)) >>> 63;
        changes |= changed << i;
        values[kept] = value;
        kept += (int) changed;
        previous = value;
      }
      bits.write(changes, some);
    }
  }

  private void writeEach(long[] values, int count) {
    long zigzag = base << 1 ^ base >> 63;
    int baseWidth = Long.SIZE - Long.numberOfLeadingZeros(zigzag);
    bits.write(way, FrameLayout.WAY_BITS);
    bits.write(width, FrameLayout.WIDTH_BITS);
    bits.write(baseWidth, FrameLayout.WIDTH_BITS);
    bits.write(zigzag, baseWidth);
    if (way == FrameLayout.STEPS) {
      toSteps(values, count);
    } else if (way == FrameLayout.RANGE_OR_ZERO) {
      raiseZeros(values, count, base);
    }
    bits.write(values, count, width, way == FrameLayout.STEPS ? 0 : base);
  }

  private static void toSteps(long[] values, int count) {
    for (int i = count - 1; i > 0; i--) {
      values[i] -= values[i - 1];
    }
    values[0] = 0;
  }

  private static void raiseZeros(long[] values, int count, long base) {
    for (int i = 0; i < count; i++) {
      values[i] |= (values[i] - 1) >> 63 & base;
    }
  }
}
