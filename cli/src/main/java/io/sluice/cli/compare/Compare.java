package io.sluice.cli.compare;

import io.sluice.cli.Command;
import io.sluice.cli.Json;
import io.sluice.cli.logs.EventLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;

/** {@code bin/sluice compare}. */
public final class Compare {
  private Compare() {}

  public static void main(String[] arguments) {
    Command.run("compare", arguments, Compare::run);
  }

  private static int run(CommandLine line) throws IOException, ParseException {
    List<String> logs = line.getArgList();
    if (logs.size() != 2) {
      throw new ParseException("name two event logs: the stock run's, and then the Sluice run's");
    }
    Optional<Path> html = Optional.ofNullable(line.getOptionValue("html")).map(Path::of);
    if (html.isPresent() && Files.exists(html.get())) {
      throw new IOException(html.get() + " exists. Remove it, or give --html another name.");
    }
    Comparison runs =
        Comparison.of(EventLog.at(logs.get(0)).read(), EventLog.at(logs.get(1)).read());
    ComparisonReport report = new ComparisonReport(runs);
    System.out.println(line.hasOption("json") ? Json.pretty(runs) : report.asText());
    if (html.isPresent()) {
      Files.writeString(html.get(), report.asHtml(), StandardOpenOption.CREATE_NEW);
    }
    return 0;
  }
}
