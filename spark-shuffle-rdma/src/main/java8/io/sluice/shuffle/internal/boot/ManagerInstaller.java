package io.sluice.shuffle.internal.boot;

import io.sluice.shuffle.RdmaShuffleManager;
import io.sluice.shuffle.internal.shim.EarlyManager;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** The plugin on any executor: even one whose Java is too old needs the manager to unpack rows. */
public class ManagerInstaller implements ExecutorPlugin {
  /** From the driver: whether Sluice's manager must take the place of one that Spark has made. */
  static final String REPLACE_MANAGER = "replaceManager";

  public ManagerInstaller() {}

  @Override
  public void init(PluginContext plugin, Map<String, String> fromDriver) {
    SparkEnv env = SparkEnv.get();
    // In local mode the driver's manager serves.
    if (Boolean.parseBoolean(fromDriver.get(REPLACE_MANAGER))
        && !(env.shuffleManager() instanceof RdmaShuffleManager)) {
      EarlyManager.replace(env, new RdmaShuffleManager(env.conf(), false));
    }
  }
}
