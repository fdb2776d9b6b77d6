package io.sluice.shuffle;

import io.sluice.shuffle.internal.entry.Support;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Switches Sluice's shuffle on: {@code spark.plugins=io.sluice.shuffle.RdmaShufflePlugin}. It
 * installs {@link RdmaShuffleManager}, and adds the pool to the executors' memory overhead. Where
 * Sluice cannot run, it says why and changes nothing.
 */
public final class RdmaShufflePlugin implements SparkPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(RdmaShufflePlugin.class);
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
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        install(plugin.conf());
        return Map.of();
      }
    };
  }

  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return null;
  }

  private static void install(SparkConf conf) {
    String chosen = conf.get(MANAGER_KEY, "sort");
    if (!REPLACEABLE.contains(chosen.toLowerCase(Locale.ROOT))) {
      LOG.warn(
          "Sluice is off, because {} is {}. Remove that setting to use Sluice's shuffle.",
          MANAGER_KEY,
          chosen);
      return;
    }
    Support.load(conf)
        .ifPresent(
            bootstrap -> {
              bootstrap.reserveMemory(conf);
              conf.set(MANAGER_KEY, MANAGER);
            });
  }
}
