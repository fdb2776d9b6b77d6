package io.sluice.benchmarks;

import io.sluice.benchmarks.gds.GdsBench;
import io.sluice.benchmarks.spark.ShuffleBench;
import io.sluice.benchmarks.spark.TpcdsBench;
import io.sluice.benchmarks.transport.TransportBench;
import io.sluice.cli.Subcommand;
import picocli.CommandLine.Command;

/** {@code bin/sluice bench}. */
@Command(
    name = "bench",
    description = "Time the same work with and without Sluice, and check that the answers agree.",
    footer = "bin/sluice bench shuffle --help",
    subcommands = {
      ShuffleBench.class,
      TpcdsBench.class,
      TransportBench.class,
      LoopsBench.class,
      PeersBench.class,
      GdsBench.class
    })
public final class Bench implements Subcommand {}
