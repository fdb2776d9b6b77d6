package io.sluice.cli.bench;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;

/**
 * A private network on this machine, with an executor on each of its hosts. Every arm gets its own.
 *
 * @param rate of the link into each host, as {@code tc} takes it; empty for no limit
 */
record TestHosts(int count, String rate) {
  private static final int MOST = 64;
  private static final int ALL_HEAPS_MIB = 8192;

  static Optional<TestHosts> of(CommandLine line) throws ParseException {
    String rate = line.getOptionValue("rate", "").replace(" ", "").toLowerCase(Locale.ROOT);
    if (!line.hasOption("hosts")) {
      if (line.hasOption("rate")) {
        throw new ParseException("--rate limits the links of test hosts; give --hosts too");
      }
      return Optional.empty();
    }
    int count = Command.count(line, "hosts", 1, 1);
    if (count > MOST) {
      throw new ParseException("--hosts is " + count + "; give at most " + MOST);
    } else if (line.hasOption("master")) {
      throw new ParseException("--hosts makes a cluster of its own; leave --master out");
    } else if (line.hasOption("rate") && !rate.matches("[1-9]\\d*(\\.\\d+)?[kmg]bit(/s)?")) {
      throw new ParseException(
          "--rate is '" + line.getOptionValue("rate") + "'; give one such as 500mbit or 2gbit");
    }
    return Optional.of(new TestHosts(count, rate.replace("/s", "")));
  }

  String master() {
    return "local-cluster[%d,1,%d]"
        .formatted(count, Math.max(1024, Math.min(4096, ALL_HEAPS_MIB / count)));
  }

  /** With these, the cluster starts its executors on the hosts. */
  Map<String, String> settings() {
    return Map.of(
        "spark.executorEnv.JAVA_HOME",
        scripts() + "/on-test-host",
        "spark.executorEnv.HOST_JAVA",
        System.getProperty("java.home"));
  }

  List<String> around(List<String> command) {
    List<String> whole = new ArrayList<>(List.of(scripts() + "/test-hosts", String.valueOf(count)));
    whole.addAll(rate.isEmpty() ? List.of("--") : List.of("--rate", rate, "--"));
    whole.addAll(command);
    return whole;
  }

  private static String scripts() {
    return requireNonNull(System.getenv("SLUICE_SCRIPTS"), "SLUICE_SCRIPTS");
  }

  String describe() {
    return " across "
        + count
        + " test hosts"
        + (rate.isEmpty() ? "" : " with links of " + rate + "/s");
  }
}
