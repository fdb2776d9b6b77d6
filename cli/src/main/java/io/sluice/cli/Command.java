package io.sluice.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the programs behind {@code bin/sluice} share: their options, and how they fail. */
public final class Command {
  /** A program, which returns its exit status. */
  public interface Body {
    int run(CommandLine line) throws IOException, ParseException, InterruptedException;
  }

  private Command() {}

  /** Runs a program and exits: with 2 for a mistake in the arguments, and 1 for a failure. */
  public static void run(String name, String[] arguments, Body body) {
    int status;
    try {
      status = body.run(Declaration.of(name).parse(arguments));
    } catch (ParseException e) {
      System.err.println(
          "sluice: " + e.getMessage() + "\nFor the usage: bin/sluice " + name + " --help");
      status = 2;
    } catch (FileSystemException e) {
      System.err.println("sluice: " + ExceptionUtils.getMessage(e)); // Its message is only a path.
      status = 1;
    } catch (IOException
        | UncheckedIOException
        | IllegalArgumentException
        | InterruptedException e) {
      System.err.println("sluice: " + e.getMessage());
      status = 1;
    }
    System.exit(status);
  }

  public static void refuseOperands(CommandLine line) throws ParseException {
    if (!line.getArgList().isEmpty()) {
      throw new ParseException("unexpected '" + line.getArgList().get(0) + "'");
    }
  }

  public static int count(CommandLine line, String name, int least, int fallback)
      throws ParseException {
    String typed = line.getOptionValue(name, String.valueOf(fallback)).strip();
    if (!typed.matches("\\d{1,4}") || Integer.parseInt(typed) < least) {
      throw new ParseException(
          "--%s is '%s'; give a whole number from %d to 9999".formatted(name, typed, least));
    }
    return Integer.parseInt(typed);
  }

  /** The words of a list that is separated by commas or spaces, in lower case. */
  public static List<String> words(CommandLine line, String name) {
    return Stream.ofNullable(line.getOptionValues(name))
        .flatMap(Arrays::stream)
        .flatMap(Pattern.compile("[\\s,]+")::splitAsStream)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .distinct()
        .toList();
  }

  /** The values of an option that is repeated as {@code KEY=VALUE}. */
  public static Map<String, String> settings(CommandLine line, String name) throws ParseException {
    Map<String, String> settings = new TreeMap<>();
    for (String setting : Objects.requireNonNullElse(line.getOptionValues(name), new String[0])) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw new ParseException("--%s is '%s'; give KEY=VALUE".formatted(name, setting));
      }
      settings.put(parts[0].strip(), parts[1].strip());
    }
    return settings;
  }
}
