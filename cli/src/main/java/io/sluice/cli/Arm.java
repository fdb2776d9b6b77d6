package io.sluice.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One side of the demo's comparison: a {@code spark-submit} command, run in a folder of its own.
 *
 * @param warmUps how many of the command's first rounds are not timed
 */
record Arm(String name, List<String> command, int warmUps, Path log) {
  private static final String CLOSING_LINE = "Sluice shuffle bytes by transport: ";

  /** What an arm measured. Only Sluice reports traffic. */
  record Result(double medianSeconds, Set<String> answers, Optional<String> traffic) {}

  Result run() throws IOException, InterruptedException {
    System.out.printf("%-12s", name);
    Process process =
        new ProcessBuilder(command)
            .directory(requireNonNull(log.getParent()).toFile())
            .redirectError(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    List<Double> times = new ArrayList<>();
    Set<String> answers = new HashSet<>();
    try (BufferedReader output = process.inputReader()) {
      for (String line; (line = output.readLine()) != null; ) {
        if (line.startsWith(DemoJob.ROUND)) {
          String[] fields = line.split(" ", 3);
          double seconds = Long.parseLong(fields[1]) / 1e9;
          System.out.printf(
              Locale.ROOT, times.size() < warmUps ? " (%.1f s)" : "  %.1f s", seconds);
          times.add(seconds);
          answers.add(fields[2]);
        }
      }
    }
    System.out.println();
    if (process.waitFor() != 0 || times.size() <= warmUps) {
      throw new IOException("The job failed with " + name + ". Its log is " + log);
    }
    List<Double> timed = times.stream().skip(warmUps).sorted().toList();
    return new Result(timed.get(timed.size() / 2), answers, traffic());
  }

  private Optional<String> traffic() throws IOException {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      return lines
          .filter(line -> line.contains(CLOSING_LINE))
          .map(line -> line.substring(line.indexOf(CLOSING_LINE) + CLOSING_LINE.length()))
          .findFirst();
    }
  }
}
