package io.sluice.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code bin/sluice completion}. */
@Command(
    name = "completion",
    description = "Print a script with which bash and zsh complete commands and options.",
    footer = "source <(bin/sluice completion)")
public final class Completion implements Subcommand, Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public void run() {
    // Both shells complete a path by its last name.
    System.out.println(AutoComplete.bash("sluice", spec.root().name("sluice").commandLine()));
  }
}
