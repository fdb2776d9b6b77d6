package io.sluice.shuffle.internal.spark.metrics;

import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.internal.entry.Totals;
import org.apache.spark.metrics.MetricsSystem;

/** The ledger, as the plugin sees it. */
public record DriverTotals(Meter meter, MetricsSystem metricsSystem) implements Totals {
  @Override
  public void register() {
    metricsSystem.registerSource(meter.ledger().source());
  }

  @Override
  public SluiceMetrics takeNews() {
    return meter.ledger().takeNews();
  }

  @Override
  public void close() {
    meter.report(); // In local mode the driver is the executor.
    meter.close();
  }
}
