package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.SluiceMetrics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;

/** Folds an application's {@link SluiceMetrics} events into one. */
public final class Summary extends SparkListener {
  private final Map<String, SluiceMetrics.Executor> executors = new LinkedHashMap<>();
  private Map<String, Long> totals = Map.of();
  private List<String> warnings = List.of();

  /** Starts empty. */
  public Summary() {}

  @Override
  public synchronized void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SluiceMetrics news) {
      totals = news.totals();
      warnings = news.warnings();
      executors.keySet().removeAll(news.executors().keySet());
      executors.putAll(news.executors());
      while (executors.size() > SluiceMetrics.MOST_EXECUTORS) {
        executors.remove(executors.keySet().iterator().next());
      }
    }
  }

  public synchronized SluiceMetrics get() {
    return new SluiceMetrics(totals, Map.copyOf(executors), warnings);
  }
}
