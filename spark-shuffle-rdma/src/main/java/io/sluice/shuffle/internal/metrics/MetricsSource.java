package io.sluice.shuffle.internal.metrics;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import org.apache.spark.metrics.source.Source;

/** The counts, for Spark's metrics system and so for its sinks. */
final class MetricsSource implements Source {
  private final MetricRegistry registry = new MetricRegistry();

  MetricsSource(Traffic traffic) {
    Traffic.NAMES.forEach(name -> registry.register(name, (Gauge<Long>) () -> traffic.get(name)));
  }

  @Override
  public String sourceName() {
    return "sluice";
  }

  @Override
  public MetricRegistry metricRegistry() {
    return registry;
  }
}
