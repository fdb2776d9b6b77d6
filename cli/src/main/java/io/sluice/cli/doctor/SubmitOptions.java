package io.sluice.cli.doctor;

import io.sluice.cli.Command;
import io.sluice.cli.SparkSubmit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.ParseException;
import org.apache.spark.SparkConf;

/** The options of spark-submit that the doctor was given. */
final class SubmitOptions {
  /** How the help page gives an option's setting. */
  private static final String SETS = "sets ";

  private final CommandLine line;
  private final Map<String, String> settings;

  SubmitOptions(CommandLine line) throws ParseException {
    this.line = line;
    if (line.getArgs().length > 0 && !line.getArgs()[0].matches("(?is).*\\.(jar|py|r)")) {
      Command.refuseOperands(line);
    }
    settings = Command.settings(line, "conf");
    for (Option option : line.getOptions()) {
      if (option.getDescription().startsWith(SETS)) {
        settings.put(option.getDescription().substring(SETS.length()), option.getValue().strip());
      }
    }
  }

  Map<String, String> settings() {
    return settings;
  }

  /** What the spark-submit of a Spark would make of them. */
  SparkConf effective(Path home) {
    if (!line.hasOption("properties-file")) {
      return SparkSubmit.withSiteDefaults(home, settings);
    }
    Map<String, String> merged =
        new TreeMap<>(SparkSubmit.read(Path.of(line.getOptionValue("properties-file"))));
    merged.putAll(settings);
    return line.hasOption("load-spark-defaults")
        ? SparkSubmit.withSiteDefaults(home, merged)
        : SparkSubmit.withDefaults(Map.of(), merged);
  }

  /** Those that are no settings. A file goes by its name, which keeps its secrets out of ps. */
  List<String> forSparkSubmit() {
    return Stream.of("properties-file", "load-spark-defaults", "proxy-user")
        .filter(line::hasOption)
        .flatMap(
            name ->
                Stream.concat(Stream.of("--" + name), Stream.ofNullable(line.getOptionValue(name))))
        .toList();
  }
}
