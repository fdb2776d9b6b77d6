package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.internal.shim.ListenersInScala212;
import io.sluice.shuffle.internal.shim.PlatformCheck;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;
import scala.collection.immutable.List;
import scala.collection.immutable.List$;

/** What a history server loads, on any Java and Scala. Where Sluice cannot run, it does nothing. */
public final class HistoryEntry implements AppHistoryServerPlugin, ListenersInScala212 {
  /** The plugin itself, which needs a newer Java than this class does. */
  public interface Replay {
    List<SparkListener> listen(ElementTrackingStore store);

    void show(SparkUI ui);
  }

  private final Optional<Replay> replay =
      PlatformCheck.hasTab()
          ? Optional.of(PlatformCheck.instantiate("ui.HistoryPlugin", Replay.class))
          : Optional.empty();

  /** Called by the service loader. */
  public HistoryEntry() {}

  @Override
  public scala.collection.immutable.Seq<SparkListener> createListeners(
      SparkConf conf, ElementTrackingStore store) {
    return replay.map(each -> each.listen(store)).orElse(List$.MODULE$.empty());
  }

  @Override
  public void setupUI(SparkUI ui) {
    replay.ifPresent(each -> each.show(ui));
  }
}
