package io.sluice.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command line that submits one of these programs to the Spark in {@code SPARK_HOME}. */
public final class SparkSubmit {
  private SparkSubmit() {}

  public static Path home() {
    return Path.of(requireNonNull(System.getenv("SPARK_HOME"), "SPARK_HOME"));
  }

  /** The jar that a class came in, as Spark wants it named. */
  public static String jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().toString();
  }

  /** The driver stays on this host, since its output is the result. */
  public static List<String> command(
      String master, Map<String, String> settings, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(home().resolve("bin/spark-submit").toAbsolutePath().toString());
    command.addAll(List.of("--master", master, "--deploy-mode", "client"));
    settings.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    command.addAll(List.of("--class", main.getName(), jarOf(main)));
    command.addAll(arguments);
    return command;
  }

  /** Adds to a setting that is a list, and keeps what the user put there. */
  public static void append(Map<String, String> settings, String key, String value) {
    settings.merge(key, value, (first, second) -> first + "," + second);
  }
}
