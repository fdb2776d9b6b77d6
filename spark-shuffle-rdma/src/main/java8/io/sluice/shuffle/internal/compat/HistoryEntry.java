package io.sluice.shuffle.internal.compat;

import io.sluice.shuffle.internal.entry.Support;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;

/** What a history server loads, on any Java and Scala. Where Sluice cannot run, it does nothing. */
public final class HistoryEntry implements AppHistoryServerPlugin, ListenersInScala212 {
  /** The plugin itself, which needs a newer Java than this class does. */
  public interface Replay {
    SparkListener listen(ElementTrackingStore store);

    void show(SparkUI ui);
  }

  private final Optional<Replay> replay =
      Support.hasTab()
          ? Optional.of(Support.instantiate("ui.HistoryPlugin", Replay.class))
          : Optional.empty();

  /** Called by the service loader. */
  public HistoryEntry() {}

  @Override
  public scala.collection.immutable.Seq<SparkListener> createListeners(
      SparkConf conf, ElementTrackingStore store) {
    List<SparkListener> listeners =
        replay
            .map(each -> Collections.singletonList(each.listen(store)))
            .orElse(Collections.emptyList());
    return Scalas.list(listeners);
  }

  @Override
  public void setupUI(SparkUI ui) {
    replay.ifPresent(each -> each.show(ui));
  }
}
