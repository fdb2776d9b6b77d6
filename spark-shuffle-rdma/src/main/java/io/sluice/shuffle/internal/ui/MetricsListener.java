package io.sluice.shuffle.internal.ui;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.internal.metrics.ShuffleAccounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;

/** Folds an application's {@link SluiceMetrics} events into one. */
public final class MetricsListener extends SparkListener {
  @GuardedBy("this")
  private final Map<String, SluiceMetrics.Executor> executors = new LinkedHashMap<>();

  @GuardedBy("this")
  private final Map<Integer, SluiceMetrics.Shuffle> shuffles = new LinkedHashMap<>();

  @GuardedBy("this")
  private List<SluiceMetrics.Flow> flows = List.of();

  @GuardedBy("this")
  private Map<String, Long> totals = Map.of();

  @GuardedBy("this")
  private List<String> warnings = List.of();

  /** Starts empty. */
  public MetricsListener() {}

  @Override
  public synchronized void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SluiceMetrics news) {
      totals = news.totals();
      warnings = news.warnings();
      flows = news.flows().isEmpty() ? flows : news.flows();
      keepLatest(executors, news.executors(), SluiceMetrics.MOST_EXECUTORS);
      keepLatest(shuffles, news.shuffles(), ShuffleAccounts.MOST);
    }
  }

  private static <K, V> void keepLatest(Map<K, V> kept, Map<K, V> news, int most) {
    kept.keySet().removeAll(news.keySet());
    kept.putAll(news);
    while (kept.size() > most) {
      kept.remove(kept.keySet().iterator().next());
    }
  }

  public synchronized SluiceMetrics get() {
    return new SluiceMetrics(totals, Map.copyOf(executors), warnings, Map.copyOf(shuffles), flows);
  }
}
