package io.sluice.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One side of the demo's comparison: a running {@link DemoJob}, which does a round when told to.
 */
final class Arm {
  private static final String CLOSING_LINE = "Sluice shuffle bytes by transport: ";

  private final String name;
  private final Path log;
  private final Process process;
  private final Set<String> answers = new TreeSet<>();

  Arm(String name, List<String> command, Path directory) throws IOException {
    this.name = name;
    this.log = directory.resolve(name.toLowerCase(Locale.ROOT).replace(' ', '-') + ".log");
    this.process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectError(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  /** Runs a round, shows how long it took, and returns those seconds. */
  double round() throws IOException {
    System.out.print("   " + name + " ");
    if (process.isAlive()) {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
    }
    for (String line; (line = process.inputReader().readLine()) != null; ) {
      if (line.startsWith(DemoJob.ROUND)) {
        String[] fields = line.split(" ", 3);
        double seconds = Long.parseLong(fields[1]) / 1e9;
        System.out.printf(Locale.ROOT, "%5.1f s", seconds);
        answers.add(fields[2]);
        return seconds;
      }
    }
    throw failure();
  }

  /** Waits for the application to end, and returns the answers of its rounds. */
  Set<String> finish() throws IOException, InterruptedException {
    if (process.waitFor() != 0) {
      throw failure();
    }
    return answers;
  }

  /** The bytes by transport, from the log of an application that has ended. */
  String traffic() throws IOException {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      return lines
          .filter(line -> line.contains(CLOSING_LINE))
          .map(line -> line.substring(line.indexOf(CLOSING_LINE) + CLOSING_LINE.length()))
          .findFirst()
          .orElseThrow(() -> new IOException("Sluice did not start. The log is " + log));
    }
  }

  private IOException failure() {
    System.out.println();
    return new IOException("The job failed with " + name + ". Its log is " + log);
  }
}
