package io.sluice.shuffle;

import io.sluice.shuffle.internal.entry.Bootstrap;
import io.sluice.shuffle.internal.entry.Support;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Switches Sluice's shuffle on: {@code spark.plugins=io.sluice.shuffle.RdmaShufflePlugin}. It
 * installs {@link RdmaShuffleManager}, adds the pool to the executors' memory overhead, and
 * publishes the metrics. Where Sluice cannot run, it says why and changes nothing.
 */
public final class RdmaShufflePlugin implements SparkPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(RdmaShufflePlugin.class);
  private static final String METERED = "metered";
  private static final String MANAGER_KEY = "spark.shuffle.manager";
  private static final String MANAGER = "io.sluice.shuffle.RdmaShuffleManager";
  private static final Set<String> REPLACEABLE =
      Set.of(
          "sort",
          "tungsten-sort",
          "org.apache.spark.shuffle.sort.sortshufflemanager",
          MANAGER.toLowerCase(Locale.ROOT));

  /** Called by Spark. */
  public RdmaShufflePlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      private Optional<DriverPlugin> metrics = Optional.empty();

      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        metrics = install(plugin.conf()).map(bootstrap -> bootstrap.driverPlugin(context));
        return metrics.isPresent() ? Map.of(METERED, "true") : Map.of();
      }

      @Override
      public void registerMetrics(String applicationId, PluginContext plugin) {
        metrics.ifPresent(each -> each.registerMetrics(applicationId, plugin));
      }

      @Override
      public void shutdown() {
        metrics.ifPresent(DriverPlugin::shutdown);
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      private Optional<ExecutorPlugin> metrics = Optional.empty();

      @Override
      public void init(PluginContext plugin, Map<String, String> fromDriver) {
        if (fromDriver.containsKey(METERED)) {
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

  /** Returns the way in even under another manager, since gds:// may still have bytes to count. */
  private static Optional<Bootstrap> install(SparkConf conf) {
    String chosen = conf.get(MANAGER_KEY, "sort");
    if (!REPLACEABLE.contains(chosen.toLowerCase(Locale.ROOT))) {
      LOG.warn(
          "Sluice is off, because {} is {}. Remove that setting to use Sluice's shuffle.",
          MANAGER_KEY,
          chosen);
      return Support.load(conf, obstacle -> {});
    }
    Optional<Bootstrap> bootstrap = Support.load(conf);
    if (bootstrap.isPresent()) {
      bootstrap.get().reserveMemory(conf);
      conf.set(MANAGER_KEY, MANAGER);
    }
    return bootstrap;
  }
}
