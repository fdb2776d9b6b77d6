package io.sluice.shuffle;

import io.sluice.shuffle.internal.boot.ManagerInstaller;
import io.sluice.shuffle.internal.notice.Notice;
import io.sluice.shuffle.internal.notice.Notice.Extent;
import io.sluice.shuffle.internal.shim.PlatformCheck;
import java.util.Collections;
import java.util.Map;
import org.apache.spark.SparkContext;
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
    if (PlatformCheck.hasJava()) {
      return PlatformCheck.instantiate("boot.SluiceDriverPlugin", DriverPlugin.class);
    }
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        Notice.here(Extent.APPLICATION, PlatformCheck.oldJavaObstacle()).announce();
        return Collections.emptyMap();
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return PlatformCheck.hasJava()
        ? PlatformCheck.instantiate("boot.SluiceExecutorPlugin", ExecutorPlugin.class)
        : new ManagerInstaller();
  }
}
