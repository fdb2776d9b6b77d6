package io.sluice.shuffle;

import io.sluice.shuffle.internal.entry.Bootstrap;
import io.sluice.shuffle.internal.entry.OnDriver;
import io.sluice.shuffle.internal.entry.Support;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Switches Sluice's shuffle on: {@code spark.plugins=io.sluice.shuffle.RdmaShufflePlugin}. It
 * installs {@link RdmaShuffleManager}, adds a pool size that the user set to the executors'
 * containers, and publishes the metrics. Where Sluice cannot run, it says why and changes nothing.
 */
public final class RdmaShufflePlugin implements SparkPlugin {
  /** Called by Spark. */
  public RdmaShufflePlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    return new OnDriver();
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      private Optional<ExecutorPlugin> metrics = Optional.empty();

      @Override
      public void init(PluginContext plugin, Map<String, String> fromDriver) {
        if (Boolean.parseBoolean(fromDriver.get(OnDriver.METERED))) {
          // Quietly, since the manager says why Sluice is off.
          metrics = Support.load(plugin.conf(), obstacle -> {}).map(Bootstrap::executorPlugin);
        }
      }

      @Override
      public void onTaskSucceeded() {
        metrics.ifPresent(ExecutorPlugin::onTaskSucceeded);
      }

      @Override
      public void onTaskFailed(TaskFailedReason reason) {
        metrics.ifPresent(each -> each.onTaskFailed(reason));
      }
    };
  }
}
