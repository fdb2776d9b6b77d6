package io.sluice.benchmarks.gds;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Times rivals in turns, so that noise meets them alike, and keeps each one's median. */
record Race(int warmUps, int rounds) {
  interface Action {
    void run() throws IOException;
  }

  record Time(double median, double least, double most) {
    /** How far the rounds lay from the median, at most. */
    String spread() {
      return String.format(
          Locale.ROOT, "+-%.0f%%", 100 * Math.max(most - median, median - least) / median);
    }
  }

  /** Returns seconds. Neither {@code before} nor {@code after} is timed. */
  Map<String, Time> run(Map<String, Action> rivals, Action before, Action after)
      throws IOException {
    Map<String, double[]> seconds = new LinkedHashMap<>();
    for (int round = -warmUps; round < rounds; round++) {
      for (Map.Entry<String, Action> rival : rivals.entrySet()) {
        before.run();
        long start = System.nanoTime();
        rival.getValue().run();
        seconds.computeIfAbsent(rival.getKey(), unused -> new double[rounds])[Math.max(0, round)] =
            (System.nanoTime() - start) / 1e9;
        after.run();
      }
    }
    Map<String, Time> times = new LinkedHashMap<>();
    seconds.forEach(
        (name, all) -> {
          Arrays.sort(all);
          times.put(name, new Time(all[rounds / 2], all[0], all[rounds - 1]));
        });
    return times;
  }
}
