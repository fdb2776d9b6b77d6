package io.sluice.shuffle;

import io.sluice.shuffle.internal.compat.EarlyManager;
import io.sluice.shuffle.internal.entry.Bootstrap;
import io.sluice.shuffle.internal.entry.Support;
import io.sluice.shuffle.internal.notice.Absence.Extent;
import io.sluice.shuffle.internal.notice.Notices;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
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
    if (Support.hasJava()) {
      return Support.instantiate("entry.OnDriver", DriverPlugin.class);
    }
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        Support.load(plugin.conf(), obstacle -> Notices.standAside(Extent.APPLICATION, obstacle));
        return Collections.emptyMap();
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      private Optional<ExecutorPlugin> metrics = Optional.empty();

      @Override
      public void init(PluginContext plugin, Map<String, String> fromDriver) {
        SparkEnv env = SparkEnv.get();
        // In local mode the driver's manager serves.
        if (Boolean.parseBoolean(fromDriver.get(Bootstrap.REPLACE_MANAGER))
            && !(env.shuffleManager() instanceof RdmaShuffleManager)) {
          EarlyManager.replace(env, new RdmaShuffleManager(env.conf(), false));
        }
        if (Boolean.parseBoolean(fromDriver.get(Bootstrap.METERED))) {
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
