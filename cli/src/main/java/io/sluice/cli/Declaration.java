package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** A command's options, as its help page in {@code bin/lib/help} declares them. */
public final class Declaration {
  private static final Pattern OPTION =
      Pattern.compile(
          "(?m)^  --(?<name>[a-z-]+)(?<value> [A-Z=]+)?(, -(?<letter>\\w))?  +(?<meaning>.*)$");

  private final Options options = new Options();
  private final boolean endsAtOperand;

  private Declaration(String page) {
    endsAtOperand = page.contains("[ARGUMENT]...");
    for (Matcher line = OPTION.matcher(page); line.find(); ) {
      options.addOption(
          line.group("letter"),
          line.group("name"),
          line.group("value") != null,
          line.group("meaning"));
    }
  }

  static Declaration of(String command) throws IOException {
    return new Declaration(
        IOUtils.resourceToString(
            "io/sluice/cli/help/" + command.replace(' ', '-') + ".txt",
            UTF_8,
            Declaration.class.getClassLoader()));
  }

  CommandLine parse(String[] arguments) throws ParseException {
    try {
      CommandLine line =
          DefaultParser.builder()
              .setStripLeadingAndTrailingQuotes(false)
              .get()
              .parse(options, arguments, endsAtOperand);
      if (endsAtOperand && line.getArgs().length > 0 && line.getArgs()[0].startsWith("-")) {
        throw unknown(line.getArgs()[0]);
      }
      return line;
    } catch (UnrecognizedOptionException e) {
      throw unknown(e.getOption());
    }
  }

  private ParseException unknown(String typed) {
    String name = StringUtils.substringBefore(typed, "=");
    return new ParseException(
        "there is no option "
            + name
            + "."
            + suggestion(
                name,
                options.getOptions().stream()
                    .map(Option::getLongOpt)
                    .map(known -> "--" + known)
                    .toList()));
  }

  /** A question that names the nearest of some names, after a space; or nothing if none is near. */
  public static String suggestion(String typed, List<String> names) {
    Function<String, Integer> distance =
        name ->
            LevenshteinDistance.getDefaultInstance()
                .apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    return names.stream()
        .min(Comparator.comparing(distance))
        .filter(name -> distance.apply(name) <= 3)
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }
}
