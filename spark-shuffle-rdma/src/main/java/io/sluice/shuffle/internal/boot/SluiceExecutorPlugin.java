package io.sluice.shuffle.internal.boot;

import io.sluice.shuffle.internal.metrics.Meter;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.PluginContext;

/** Reports after every task, since those that scan gds:// may not touch the shuffle. */
public final class SluiceExecutorPlugin extends ManagerInstaller {
  /** From the driver: whether it takes the executors' counts. */
  static final String METERED = "metered";

  private Optional<Meter> meter = Optional.empty();

  /** Spark calls {@link #init} next. */
  public SluiceExecutorPlugin() {}

  @Override
  public void init(PluginContext plugin, Map<String, String> fromDriver) {
    super.init(plugin, fromDriver);
    // Quietly, since the manager says why Sluice is off.
    if (Boolean.parseBoolean(fromDriver.get(METERED))
        && SparkBootstrap.obstacle(plugin.conf()).isEmpty()) {
      meter = Optional.of(SparkBootstrap.meter());
    }
  }

  @Override
  public void onTaskSucceeded() {
    meter.ifPresent(Meter::report);
  }

  @Override
  public void onTaskFailed(TaskFailedReason reason) {
    meter.ifPresent(Meter::report);
  }
}
