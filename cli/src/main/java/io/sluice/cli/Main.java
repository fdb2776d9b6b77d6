package io.sluice.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.ServiceLoader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line of {@code bin/sluice}, and runs the command that it names. */
@Command(
    name = "bin/sluice",
    scope = ScopeType.INHERIT,
    synopsisHeading = "usage: ",
    synopsisSubcommandLabel = "COMMAND",
    abbreviateSynopsis = true,
    sortOptions = false,
    usageHelpWidth = 100,
    parameterListHeading = "%n",
    optionListHeading = "%n",
    commandListHeading = "%n",
    footerHeading = "%nexample: ",
    footer = "bin/sluice doctor --help")
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      hidden = true,
      scope = ScopeType.INHERIT)
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    CommandLine parser = new CommandLine(new Main());
    ServiceLoader.load(Subcommand.class).forEach(each -> parser.addSubcommand(each.parser()));
    // In a clone the launcher has commands of its own. These entries only list and suggest them.
    for (String line : System.getProperty("sluice.scripts", "").lines().toList()) {
      String[] nameAndSummary = line.strip().split(" +", 2);
      CommandSpec script = CommandSpec.create().name(nameAndSummary[0]);
      script.usageMessage().description(nameAndSummary[1]);
      parser.addSubcommand(script);
    }
    run(parser, arguments);
  }

  /** Exits with 2 for a mistake in the arguments, and with 1 for a failure. */
  public static void run(CommandLine parser, String[] arguments) {
    System.exit(
        parser
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((e, unused) -> refuse(e, e.getCommandLine()))
            .setExecutionExceptionHandler((e, command, unused) -> fail(e, command))
            .execute(arguments));
  }

  private static int refuse(Exception mistake, CommandLine command) {
    System.err.println("sluice: " + mistake.getMessage());
    if (mistake instanceof UnmatchedArgumentException unknown
        && !unknown.getSuggestions().isEmpty()) {
      // Commands come nearest first, and options in the order of their declaration.
      List<String> near = unknown.getSuggestions();
      String meant = unknown.isUnknownOption() ? String.join(" or ", near) : near.get(0);
      System.err.println("Did you mean " + meant + "?");
    }
    System.err.println("For the usage: " + command.getCommandSpec().qualifiedName() + " --help");
    return 2;
  }

  private static int fail(Exception e, CommandLine command) throws Exception {
    if (e instanceof UsageException) {
      return refuse(e, command);
    } else if (e instanceof FileSystemException) { // Its message is only a path.
      System.err.println("sluice: " + e.getClass().getSimpleName() + ": " + e.getMessage());
    } else if (e instanceof IOException
        || e instanceof UncheckedIOException
        || e instanceof IllegalArgumentException
        || e instanceof InterruptedException) {
      System.err.println("sluice: " + e.getMessage());
    } else {
      throw e;
    }
    return 1;
  }
}
