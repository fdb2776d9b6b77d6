package io.sluice.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.sluice.shuffle.internal.shim.DriverShim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;

/**
 * A Spark application that one of these programs has submitted. It takes orders on its input, one
 * to a line, and answers with JSON on its output. The static methods are the application's side.
 */
public final class Driver implements AutoCloseable {
  private static final String REPLY = "sluice-reply ";
  private static final Duration STOP_WAIT = Duration.ofMinutes(2);
  private static final Duration EXECUTOR_WAIT = Duration.ofMinutes(5);

  /** Before it meets a class that is too new, an old Java may fail to deserialize a list. */
  private static final Pattern OLD_JAVA =
      Pattern.compile("UnsupportedClassVersionError|invalid flags 0x4|java\\.util\\.CollSer");

  private static final Pattern CAUSE =
      Pattern.compile(
          "^(Exception in thread|Error:)|Sluice (is off|cannot start)|Application has been killed");

  private final String name;
  private final Path log;
  private final Process process;

  public Driver(String name, List<String> command, Path log) throws IOException {
    this.name = name;
    this.log = log;
    this.process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  public static void answer(Object value) throws IOException {
    System.out.println(
        REPLY
            + Json.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(value));
  }

  /**
   * Waits until executors have come, and stopped coming. Spark would queue a job for ever on a
   * cluster that has no room for one.
   */
  public static void awaitExecutors(SparkContext context) throws InterruptedException {
    if (context.isLocal() || DriverShim.allocatesDynamically(context.conf())) {
      return;
    }
    Duration quiet = Duration.ofSeconds(context.master().startsWith("local") ? 1 : 10);
    Instant deadline = Instant.now().plus(EXECUTOR_WAIT);
    for (int before = -1, now;
        (now = blockManagers(context)) == 1
            || now != before
            || now <= DriverShim.executorCount(context);
        before = now) {
      if (Instant.now().isAfter(deadline)) {
        if (now > 1) {
          return;
        }
        throw new IllegalStateException(
            "No executor started in "
                + EXECUTOR_WAIT.toMinutes()
                + " minutes. Free the cluster, or lower spark.executor.memory.");
      }
      Thread.sleep(quiet.toMillis());
    }
  }

  /** The driver has one too. An executor's registers later than the executor does. */
  private static int blockManagers(SparkContext context) {
    return context.env().blockManager().master().getMemoryStatus().size();
  }

  public void send(String order) throws IOException {
    if (process.isAlive()) {
      process.outputWriter().append(order).append('\n').flush();
    }
  }

  public <T> T reply(Class<T> type, String activity) throws IOException {
    for (String line; (line = process.inputReader().readLine()) != null; ) {
      if (line.startsWith(REPLY)) {
        return Json.MAPPER.readValue(line.substring(REPLY.length()), type);
      }
    }
    throw failure(activity);
  }

  /** With the line of the log that most likely gives the cause. */
  public IOException failure(String activity) throws IOException {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      String cause =
          lines
              .filter(CAUSE.asPredicate())
              .reduce((unused, last) -> last)
              .map(line -> line + "\n")
              .orElse("");
      return new IOException(
          "%s failed while %s.\n%sIts log is %s".formatted(name, activity, explained(cause), log));
    }
  }

  private static String explained(String cause) {
    if (!OLD_JAVA.matcher(cause).find()) {
      return cause;
    }
    return cause.contains("Lost task")
        ? "An executor runs a Java older than 17. Set spark.executorEnv.JAVA_HOME to a Java 17 or later on the executors' hosts.\n"
        : "The driver runs a Java older than 17. Set JAVA_HOME to a Java 17 or later in Spark's conf/spark-env.sh.\n";
  }

  /** On this host: the driver, and the executors of a local cluster. */
  public List<ProcessHandle> processes() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
  }

  /** The application ends when its input does. */
  @Override
  public void close() throws IOException {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        process.destroyForcibly();
      }
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
    }
  }
}
