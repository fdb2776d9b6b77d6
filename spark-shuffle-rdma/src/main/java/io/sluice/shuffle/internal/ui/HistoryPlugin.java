package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.internal.shim.ScalaCollections;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.util.kvstore.KVIndex;
import org.slf4j.LoggerFactory;
import scala.runtime.BoxedUnit;

/** Gives the history server the Sluice tab, for the applications that ran with the plugin. */
public final class HistoryPlugin implements HistoryEntry.Replay {
  /** The server keeps this in its store, which may outlive a restart, so its name must stay. */
  public record Stored(SluiceMetrics metrics) {
    @KVIndex
    public String key() {
      return "sluice";
    }
  }

  /** Called by reflection. */
  public HistoryPlugin() {}

  @Override
  public scala.collection.immutable.List<SparkListener> listen(ElementTrackingStore store) {
    MetricsListener summary = new MetricsListener();
    store.onFlush(
        () -> {
          SluiceMetrics metrics = summary.get();
          if (!metrics.executors().isEmpty() || !metrics.warnings().isEmpty()) {
            store.write(new Stored(metrics));
          }
          return BoxedUnit.UNIT;
        });
    return ScalaCollections.list(List.of(summary));
  }

  @Override
  public void show(SparkUI ui) {
    try {
      Stored stored = ui.store().store().read(Stored.class, "sluice");
      SluiceTab.attach(ui, stored::metrics);
    } catch (NoSuchElementException ignored) {
      // The application ran without Sluice.
    } catch (Exception | LinkageError e) {
      LoggerFactory.getLogger(HistoryPlugin.class).warn("Sluice cannot show its tab", e);
    }
  }
}
