package io.sluice.shuffle.internal.spark;

import io.sluice.shuffle.internal.compat.Shuffles;
import io.sluice.shuffle.internal.entry.Bootstrap;
import io.sluice.shuffle.internal.entry.ConfEdits;
import io.sluice.shuffle.internal.entry.Engine;
import io.sluice.shuffle.internal.entry.Totals;
import io.sluice.shuffle.internal.notice.Absence.Extent;
import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.spark.config.MemoryPlan;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import io.sluice.shuffle.internal.spark.metrics.DriverTotals;
import io.sluice.shuffle.internal.spark.metrics.Meter;
import io.sluice.shuffle.internal.spark.packing.UnpackingSerializer;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts Sluice on a driver or an executor. */
public final class SparkBootstrap implements Bootstrap {
  private static final Logger LOG = LoggerFactory.getLogger(SparkBootstrap.class);
  private static final Set<String> MISSING_IN_SPARK = missingInSpark();

  /** Called by reflection. */
  public SparkBootstrap() {}

  private static Set<String> missingInSpark() {
    try {
      Shuffles.link();
      return LinkageCheck.missingFor(SparkBootstrap.class, SparkBootstrap.class.getClassLoader());
    } catch (LinkageError e) {
      return Set.of(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Optional<String> obstacle(SparkConf conf) {
    if (!Settings.isEnabled(conf)) {
      return Optional.of(Settings.ENABLED_KEY + " is false");
    }
    return MISSING_IN_SPARK.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "this build of Spark differs from Apache's, and lacks "
                + String.join(", ", MISSING_IN_SPARK));
  }

  /** On the driver: says which of Spark's settings rules Sluice's shuffle out, if one does. */
  public Optional<String> conflict(SparkConf conf) {
    return SparkSettings.conflict(conf);
  }

  /** Asks for room for a pool whose size the user set. Returns what to tell the user, if it did. */
  public Optional<String> reserveMemory(SparkConf conf) {
    return MemoryPlan.reserve(conf, Settings.of(conf));
  }

  @Override
  public Optional<Engine> start(SparkConf conf, boolean isDriver, SortShuffleManager manager) {
    Settings settings = Settings.of(conf);
    if (isDriver) {
      Settings.unknownKeys(conf).forEach(LOG::warn);
      Optional<String> conflict = conflict(conf);
      if (conflict.isPresent()) {
        Notices.standAside(Extent.APPLICATION, conflict.get());
        return Optional.empty();
      }
      MemoryPlan.recordDefaultHeap(conf);
      if (settings.packRows() && SparkSettings.of(conf).suitsPackedRows()) {
        ConfEdits.set(conf, UnpackingSerializer.PACKED_KEY, "true");
      }
    }
    try {
      return Optional.of(new SluiceEngine(SparkEnv.get(), settings, isDriver, manager));
    } catch (SparkException e) {
      Notices.standAside(
          Extent.EXECUTOR,
          "it is off on the driver, or cannot reach it: " + ExceptionUtils.getRootCauseMessage(e));
      return Optional.empty();
    }
  }

  /** On the driver. */
  public Totals totals() {
    return new DriverTotals(meter(), SparkEnv.get().metricsSystem());
  }

  /** Reports after every task, since those that scan gds:// may not touch the shuffle. */
  @Override
  public ExecutorPlugin executorPlugin() {
    Meter meter = meter();
    return new ExecutorPlugin() {
      @Override
      public void onTaskSucceeded() {
        meter.report();
      }

      @Override
      public void onTaskFailed(TaskFailedReason reason) {
        meter.report();
      }
    };
  }

  private static Meter meter() {
    try {
      return Meter.of(SparkEnv.get());
    } catch (SparkException e) {
      throw new IllegalStateException("Sluice cannot reach its driver", e);
    }
  }
}
