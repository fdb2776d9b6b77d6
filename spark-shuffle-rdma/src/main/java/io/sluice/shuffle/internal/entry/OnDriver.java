package io.sluice.shuffle.internal.entry;

import static io.sluice.shuffle.internal.entry.ConfEdits.MANAGER;
import static io.sluice.shuffle.internal.entry.ConfEdits.MANAGER_KEY;

import io.sluice.shuffle.RdmaShuffleManager;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.compat.EarlyManager;
import io.sluice.shuffle.internal.notice.Absence.Extent;
import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.spark.SparkBootstrap;
import io.sluice.shuffle.internal.spark.config.MemoryPlan;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import io.sluice.shuffle.internal.spark.metrics.DriverTotals;
import io.sluice.shuffle.internal.ui.Publisher;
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
public final class OnDriver implements DriverPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(OnDriver.class);
  private static final Set<String> REPLACEABLE =
      Set.of(
          "sort",
          "tungsten-sort",
          "org.apache.spark.shuffle.sort.sortshufflemanager",
          MANAGER.toLowerCase(Locale.ROOT));

  private Optional<Publisher> publisher = Optional.empty();
  private Optional<String> enlargement = Optional.empty();
  private boolean started;

  /** Spark calls {@link #init} next. */
  public OnDriver() {}

  @Override
  public Map<String, String> init(SparkContext context, PluginContext plugin) {
    SparkConf conf = plugin.conf();
    boolean inherited = ConfEdits.undoInherited(conf);
    Optional<String> obstacle = SparkBootstrap.obstacle(conf);
    obstacle.ifPresent(OnDriver::standAside);
    boolean metered = obstacle.isEmpty();
    // Even without the shuffle, gds:// may have bytes to count.
    Optional<DriverTotals> totals =
        metered
            ? Optional.of(new DriverTotals(SparkBootstrap.meter(), SparkEnv.get().metricsSystem()))
            : Optional.empty();
    publisher = Optional.of(new Publisher(context, totals));
    boolean installed = metered && install(conf);
    if (inherited || enlargement.isPresent()) {
      Confs.sizeExecutorsAgain(context);
    }
    return Map.of(
        OnExecutor.METERED,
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
    publisher.ifPresent(Publisher::start);
  }

  /** Spark also calls this when it fails to start, just before it throws. */
  @Override
  public void shutdown() {
    if (!started) {
      enlargement.ifPresent(advice -> LOG.error("The application did not start. {}", advice));
    }
    publisher.ifPresent(Publisher::stop);
  }

  private static void standAside(String reason) {
    Notices.standAside(Extent.APPLICATION, reason);
  }
}
