package io.sluice.shuffle.internal.boot;

import static io.sluice.shuffle.internal.conf.ConfEdits.MANAGER;
import static io.sluice.shuffle.internal.conf.ConfEdits.MANAGER_KEY;

import io.sluice.shuffle.RdmaShuffleManager;
import io.sluice.shuffle.internal.conf.ConfEdits;
import io.sluice.shuffle.internal.conf.Settings;
import io.sluice.shuffle.internal.conf.SparkSettings;
import io.sluice.shuffle.internal.metrics.DriverTotals;
import io.sluice.shuffle.internal.notice.Notice.Extent;
import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.shim.ConfShim;
import io.sluice.shuffle.internal.shim.EarlyManager;
import io.sluice.shuffle.internal.ui.MetricsPublisher;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plugin on the driver: installs the shuffle where it can run, and publishes either way. */
public final class SluiceDriverPlugin implements DriverPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(SluiceDriverPlugin.class);
  private static final Set<String> REPLACEABLE =
      Set.of(
          "sort",
          "tungsten-sort",
          "org.apache.spark.shuffle.sort.sortshufflemanager",
          MANAGER.toLowerCase(Locale.ROOT));

  private Optional<MetricsPublisher> publisher = Optional.empty();
  private Optional<String> enlargement = Optional.empty();
  private boolean started;

  /** Spark calls {@link #init} next. */
  public SluiceDriverPlugin() {}

  @Override
  public Map<String, String> init(SparkContext context, PluginContext plugin) {
    SparkConf conf = plugin.conf();
    boolean inherited = ConfEdits.undoInherited(conf);
    Optional<String> obstacle = SparkBootstrap.obstacle(conf);
    obstacle.ifPresent(SluiceDriverPlugin::standAside);
    boolean metered = obstacle.isEmpty();
    // Even without the shuffle, gds:// may have bytes to count.
    Optional<DriverTotals> totals =
        metered
            ? Optional.of(new DriverTotals(SparkBootstrap.meter(), SparkEnv.get().metricsSystem()))
            : Optional.empty();
    publisher = Optional.of(new MetricsPublisher(context, totals));
    boolean installed = metered && install(conf);
    if (inherited || enlargement.isPresent()) {
      ConfShim.sizeExecutorsAgain(context);
    }
    return Map.of(
        SluiceExecutorPlugin.METERED,
        String.valueOf(metered),
        ManagerInstaller.REPLACE_MANAGER,
        String.valueOf(installed && EarlyManager.exists()));
  }

  private boolean install(SparkConf conf) {
    String chosen = conf.get(MANAGER_KEY, "sort");
    Optional<String> conflict =
        REPLACEABLE.contains(chosen.toLowerCase(Locale.ROOT))
            ? SparkSettings.conflict(conf)
            : Optional.of(
                "%s is %s. Remove that setting to use Sluice's shuffle"
                    .formatted(MANAGER_KEY, chosen));
    if (conflict.isPresent()) {
      standAside(conflict.get());
      return false;
    }
    enlargement = MemoryPlan.reserve(conf, Settings.of(conf));
    // A warning, since Kubernetes leaves a pod that is too large pending, with no error.
    enlargement.ifPresent(LOG::warn);
    if (EarlyManager.exists()) {
      ConfEdits.set(
          conf, MANAGER_KEY, chosen); // Executors start with it, before they have the jar.
      EarlyManager.replace(SparkEnv.get(), new RdmaShuffleManager(conf, true));
    } else {
      ConfEdits.set(conf, MANAGER_KEY, MANAGER);
    }
    return true;
  }

  @Override
  public void registerMetrics(String applicationId, PluginContext plugin) {
    started = true;
    String manager = plugin.conf().get(MANAGER_KEY, "sort");
    if (ConfEdits.pluginInstalledManager(plugin.conf())
        && !(SparkEnv.get().shuffleManager() instanceof RdmaShuffleManager)) {
      standAside(
          "a later plugin set %s to %s. Name only one of the two in spark.plugins"
              .formatted(MANAGER_KEY, manager));
    }
    publisher.ifPresent(MetricsPublisher::start);
  }

  /** Spark also calls this when it fails to start, just before it throws. */
  @Override
  public void shutdown() {
    if (!started) {
      enlargement.ifPresent(advice -> LOG.error("The application did not start. {}", advice));
    }
    publisher.ifPresent(MetricsPublisher::stop);
  }

  private static void standAside(String reason) {
    Notices.standAside(Extent.APPLICATION, reason);
  }
}
