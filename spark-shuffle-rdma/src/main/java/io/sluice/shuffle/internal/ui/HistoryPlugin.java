package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.SluiceMetrics;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.util.kvstore.KVIndex;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Gives the history server the Sluice tab, for the applications that ran with the plugin. */
public final class HistoryPlugin implements AppHistoryServerPlugin {
  /** The server keeps this in its store, which may outlive a restart, so its name must stay. */
  public record Stored(SluiceMetrics metrics) {
    @KVIndex
    public String key() {
      return "sluice";
    }
  }

  /** Called by the service loader. */
  public HistoryPlugin() {}

  @Override
  public Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store) {
    Summary summary = new Summary();
    store.onFlush(
        () -> {
          SluiceMetrics metrics = summary.get();
          if (!metrics.executors().isEmpty() || !metrics.warnings().isEmpty()) {
            store.write(new Stored(metrics));
          }
          return BoxedUnit.UNIT;
        });
    return CollectionConverters.asScala(List.<SparkListener>of(summary)).toList();
  }

  @Override
  public void setupUI(SparkUI ui) {
    try {
      Stored stored = ui.store().store().read(Stored.class, "sluice");
      SluiceTab.attach(ui, stored::metrics);
    } catch (NoSuchElementException ignored) {
      // The application ran without Sluice.
    } catch (Exception e) {
      LoggerFactory.getLogger(HistoryPlugin.class).warn("Sluice cannot show its tab", e);
    }
  }
}
