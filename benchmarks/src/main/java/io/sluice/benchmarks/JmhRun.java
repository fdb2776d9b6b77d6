package io.sluice.benchmarks;

import static java.util.Objects.requireNonNull;

import io.sluice.benchmarks.job.Host;
import io.sluice.cli.report.Chart;
import io.sluice.cli.report.HtmlPage;
import io.sluice.cli.report.Spread;
import io.sluice.cli.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the JMH benchmarks, and writes their report. */
final class JmhRun {
  /** One benchmark. An operation is a row, or a READ. */
  record Score(String name, Spread millionsPerSecond, double bytesAllocated) {}

  /** What {@code results.json} holds. */
  record Scores(Host host, List<Score> scores) {}

  private JmhRun() {}

  static void run(int rounds, int millis, Output output) throws IOException {
    Path log = output.folder().resolve("jmh.log");
    Scores scores = new Scores(Host.here(), measure(rounds, TimeValue.milliseconds(millis), log));
    System.out.print(table(scores).asText());
    output.clear();
    output.save(scores);
    output.publish(page(scores).html());
  }

  private static List<Score> measure(int rounds, TimeValue turn, Path log) throws IOException {
    System.out.println("Running JMH, whose progress is in " + log);
    try {
      return new Runner(
              new OptionsBuilder()
                  .forks(1)
                  .warmupIterations(rounds)
                  .warmupTime(turn)
                  .measurementIterations(rounds)
                  .measurementTime(turn)
                  .addProfiler("gc")
                  .shouldFailOnError(true)
                  .output(log.toString())
                  .build())
          .run().stream().map(JmhRun::score).toList();
    } catch (RunnerException e) {
      throw new IOException("JMH failed: " + e.getMessage() + " See " + log, e);
    }
  }

  private static Score score(RunResult run) {
    String name =
        run.getParams().getBenchmark().replaceFirst("^[a-z.]+", "").replace("Loop.", ", ");
    for (String key : run.getParams().getParamsKeys()) {
      name += ", " + run.getParams().getParam(key) + " " + key;
    }
    var rates = run.getPrimaryResult().getStatistics();
    Result<?> allocated = requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"));
    return new Score(
        name,
        new Spread(rates.getPercentile(50), rates.getMin(), rates.getMax()).over(Spread.of(1e6)),
        allocated.getScore());
  }

  private static Table table(Scores scores) {
    Table table =
        new Table(List.of("loop", "million rows or READs a second", "bytes allocated for each"));
    scores.scores.forEach(
        score ->
            table.add(
                List.of(
                    score.name,
                    score.millionsPerSecond.describe(""),
                    String.format(Locale.ROOT, "%.3f", score.bytesAllocated))));
    return table;
  }

  private static HtmlPage page(Scores scores) {
    HtmlPage page = new HtmlPage("Sluice benchmark: inner loops");
    page.text(
        "JMH, on one thread. READs go to a provider that does nothing, so they show Sluice's own cost and nothing about an adapter.");
    Chart chart = new Chart(0);
    scores.scores.forEach(
        score ->
            chart.add(
                score.name,
                "million a second",
                score.millionsPerSecond,
                score.millionsPerSecond.describe("")));
    page.add(chart);
    page.heading("All figures");
    page.add(table(scores));
    page.heading("Hardware");
    page.text(scores.host.describe());
    return page;
  }
}
