package io.sluice.benchmarks;

import io.sluice.cli.Converters.Count;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bin/sluice bench loops}. It names no class of JMH, which the release archive lacks. */
@Command(
    name = "loops",
    description = "Time the inner loops of the writer, the reader and the link, with JMH.",
    footer = "bin/sluice bench loops --rounds 8")
final class LoopsBench implements Callable<Integer> {
  @Option(
      names = "--rounds",
      paramLabel = "N",
      converter = Count.class,
      description = "by default ${DEFAULT-VALUE}")
  private int rounds = 4;

  @Option(
      names = "--millis",
      paramLabel = "N",
      converter = Count.class,
      description = "the length of a round; by default ${DEFAULT-VALUE}")
  private int millis = 500;

  @Option(names = "--out", paramLabel = "DIR", description = "where the report goes")
  private Path out = Path.of("sluice-bench/loops");

  @Override
  public Integer call() throws IOException {
    try (Output output = new Output(out)) {
      JmhRun.run(rounds, millis, output);
    }
    return 0;
  }
}
