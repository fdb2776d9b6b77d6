package io.sluice.cli.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.cli.Json;
import io.sluice.cli.bench.job.Job;
import io.sluice.cli.bench.job.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running {@link Job}, which does a workload when told to. It ends when its input does. */
final class Application implements AutoCloseable {
  private static final Duration STOP_WAIT = Duration.ofMinutes(2);
  private static final Duration SETTLE_STEP = Duration.ofMillis(50);
  private static final int SETTLE_STEPS = 20;
  private static final Pattern CAUSE =
      Pattern.compile("^(Exception in thread|Error:)|Sluice (is off|cannot start)");

  private final Arm arm;
  private final Path log;
  private final Process process;
  private final Job.Ready ready;

  /** Starts the application, and waits until it has executors. */
  Application(Arm arm, List<String> command, Path folder) throws IOException {
    this.arm = arm;
    this.log = folder.resolve(arm + ".log");
    this.process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    this.ready = reply(Job.Ready.class, "starting");
    if (ready.sluice() != (arm == Arm.SLUICE)) {
      close();
      throw ready.sluice()
          ? new IOException(
              "the "
                  + arm
                  + " arm came up with Sluice. Take Sluice out of --conf and spark-defaults.conf.")
          : failure("starting Sluice");
    }
  }

  Job.Ready ready() {
    return ready;
  }

  Measurement run(String work) throws IOException {
    send(work);
    return reply(Measurement.class, "running " + work);
  }

  /** Makes a TPC-DS table, and returns whether it was missing. */
  boolean generate(String table) throws IOException {
    send(Job.GENERATE + table);
    return reply(Boolean.class, "generating " + table);
  }

  private void send(String order) throws IOException {
    if (process.isAlive()) {
      process.outputWriter().append(order).append('\n').flush();
    }
  }

  <T> T reply(Class<T> type, String activity) throws IOException {
    for (String line; (line = process.inputReader().readLine()) != null; ) {
      if (line.startsWith(Job.REPLY)) {
        return Json.MAPPER.readValue(line.substring(Job.REPLY.length()), type);
      }
    }
    throw failure(activity);
  }

  /** Gives its compilers and collectors a second to go quiet, or they would slow the next arm. */
  void settle() throws InterruptedException {
    List<ProcessHandle> processes =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    for (int step = 0; step < SETTLE_STEPS; step++) {
      Duration before = cpuTime(processes);
      Thread.sleep(SETTLE_STEP);
      if (cpuTime(processes).minus(before).compareTo(SETTLE_STEP.dividedBy(2)) < 0) {
        return;
      }
    }
  }

  private static Duration cpuTime(List<ProcessHandle> processes) {
    return processes.stream()
        .flatMap(each -> each.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  private IOException failure(String activity) throws IOException {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      String cause =
          lines.filter(CAUSE.asPredicate()).findFirst().map(line -> line + "\n").orElse("");
      return new IOException(
          "the %s arm failed while %s.\n%sIts log is %s".formatted(arm, activity, cause, log));
    }
  }

  @Override
  public void close() throws IOException {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(STOP_WAIT)) {
        process.destroyForcibly();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
