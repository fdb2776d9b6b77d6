package io.sluice.benchmarks.transport;

import io.sluice.benchmarks.transport.TransportBench.Findings;
import io.sluice.benchmarks.transport.TransportBench.Point;
import io.sluice.cli.report.Chart;
import io.sluice.cli.report.HtmlPage;
import io.sluice.cli.report.Spread;
import io.sluice.cli.report.Table;
import java.util.List;
import java.util.Locale;

/** The summary and the page of the transport benchmark. */
record TransportReport(Findings findings) {
  Table table() {
    Table table =
        new Table(
            List.of(
                "transport",
                "size x depth",
                "MiB/s",
                "reads/s",
                "latency, us",
                "baseline",
                "its MiB/s",
                "its latency, us",
                "share of its rate"));
    for (Point point : findings.points()) {
      Spread micros = point.baselineMicros();
      table.add(
          List.of(
              point.transport(),
              point.reads().describe(),
              mebibytes(point, point.readsPerSecond()).describe(""),
              String.format(Locale.ROOT, "%,.0f", point.readsPerSecond().median()),
              micros == null
                  ? ""
                  : String.format(Locale.ROOT, "%.2f", 1e6 / point.readsPerSecond().median()),
              point.baseline(),
              mebibytes(point, point.baselineReadsPerSecond()).describe(""),
              micros == null ? "" : String.format(Locale.ROOT, "%.2f", micros.median()),
              percent(share(point))));
    }
    return table;
  }

  private static Spread mebibytes(Point point, Spread rate) {
    return rate.over(Spread.of((double) (1 << 20) / point.reads().bytes()));
  }

  private static Spread share(Point point) {
    return point.readsPerSecond().over(point.baselineReadsPerSecond());
  }

  private static String percent(Spread share) {
    return Math.round(100 * share.median()) + "%";
  }

  String html() {
    HtmlPage page = new HtmlPage("Sluice benchmark: transports");
    page.text(
        "One process reads its own pool, and takes turns with the baseline for "
            + findings.rounds()
            + " rounds. The source stays in the caches for both. Sluice waits for a whole batch; perftest keeps its queue full.");
    page.text(
        "Shared memory and software RDMA (rxe, siw) tell nothing about an adapter, and a loopback nothing about a fabric.");
    findings.notRun().forEach(page::text);
    page.heading("Share of the baseline's rate");
    Chart shares = new Chart(1);
    Chart bandwidths = new Chart(0);
    for (Point point : findings.points()) {
      Spread bandwidth = mebibytes(point, point.readsPerSecond());
      shares.add(
          point.reads().describe(),
          point.transport() + " against " + point.baseline(),
          share(point),
          percent(share(point)));
      bandwidths.add(
          point.reads().describe(), point.transport(), bandwidth, bandwidth.describe(" MiB/s"));
    }
    page.add(shares);
    page.heading("Bandwidth");
    page.add(bandwidths);
    page.heading("All figures");
    page.add(table());
    page.heading("Hardware");
    page.text(findings.host().describe() + ". Device used: " + findings.device() + ".");
    return page.html();
  }
}
