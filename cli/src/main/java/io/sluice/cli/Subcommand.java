package io.sluice.cli;

import picocli.CommandLine;

/**
 * A command of {@code bin/sluice}. Each jar lists its own as services. Help and completion run
 * without Spark, so no field or method of a command may have a type of Spark's or Hadoop's.
 */
public interface Subcommand {
  default CommandLine parser() {
    return new CommandLine(this);
  }
}
