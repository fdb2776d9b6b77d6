package io.sluice.shuffle.internal.spark.metrics;

import io.sluice.shuffle.internal.ui.SluiceTab;
import io.sluice.shuffle.internal.ui.Summary;
import java.io.IOException;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The driver's plugin: puts the ledger into the metrics system, the event log and the UI. */
public final class Publisher implements DriverPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  private final SparkContext context;
  private final Meter meter;

  public Publisher(SparkContext context, Meter meter) {
    this.context = context;
    this.meter = meter;
  }

  /** Spark calls this once the application has its id, and the listeners are running. */
  @Override
  public void registerMetrics(String applicationId, PluginContext plugin) {
    context.env().metricsSystem().registerSource(new MetricsSource(meter.ledger().totals()));
    context
        .listenerBus()
        .addToStatusQueue(
            new SparkListener() {
              @Override
              public void onStageCompleted(SparkListenerStageCompleted stage) {
                post();
              }
            });
    if (context.ui().isDefined()) {
      try {
        Summary summary = new Summary();
        SluiceTab.attach(context.ui().get(), summary::get);
        context.listenerBus().addToStatusQueue(summary);
      } catch (LinkageError e) {
        LOG.warn(
            "Sluice has no tab, because this Spark's UI differs from Apache's: {}", e.toString());
      }
    }
  }

  private synchronized void post() {
    meter.ledger().takeNews().ifPresent(context.listenerBus()::post);
  }

  /** Spark calls this before it closes the event log. */
  @Override
  public void shutdown() {
    meter.report(); // In local mode the driver is the executor.
    try {
      // Where Sluice's shuffle runs, it closes the meter in any case.
      if (meter.totals().snapshot().values().stream().anyMatch(count -> count > 0)) {
        meter.close();
      }
    } catch (IOException e) {
      LOG.warn("The event log may lack Sluice's last counts: {}", e.getMessage());
    }
    post();
  }
}
