package io.sluice.shuffle;

import io.sluice.shuffle.internal.compat.EarlyManager;
import io.sluice.shuffle.internal.compat.RowChecksums;
import io.sluice.shuffle.internal.entry.ConfEdits;
import io.sluice.shuffle.internal.entry.Engine;
import io.sluice.shuffle.internal.entry.ReadRequest;
import io.sluice.shuffle.internal.entry.Support;
import io.sluice.shuffle.internal.notice.Absence.Extent;
import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.spark.packing.UnpackingSerializer;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.BaseShuffleHandle;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.jspecify.annotations.Nullable;

/**
 * Sluice's shuffle: {@code spark.shuffle.manager=io.sluice.shuffle.RdmaShuffleManager}. It keeps
 * the handles and files of Spark's sort shuffle, and where Sluice cannot run it is that shuffle.
 */
public final class RdmaShuffleManager extends SortShuffleManager {
  private final @Nullable Engine engine;

  /** Whether the application does, even if this executor cannot. */
  private final boolean packsRows;

  /** The driver's. */
  private final @Nullable Notices notices;

  /** Called by Spark. */
  public RdmaShuffleManager(SparkConf conf, boolean isDriver) {
    super(conf);
    SparkEnv env = SparkEnv.get();
    boolean tooEarly = EarlyManager.exists() && (env == null || !env.conf().equals(conf));
    if (tooEarly) {
      ConfEdits.leaveToPlugin(conf);
    }
    engine = tooEarly ? null : start(conf, isDriver).orElse(null);
    packsRows = UnpackingSerializer.isNeeded(conf);
    notices = isDriver && !tooEarly ? Notices.of(env) : null;
  }

  private Optional<Engine> start(SparkConf conf, boolean isDriver) {
    Extent extent = isDriver ? Extent.APPLICATION : Extent.EXECUTOR;
    if (isDriver
        && ConfEdits.undoInherited(conf)
        && !conf.get(ConfEdits.MANAGER_KEY, "").equals(ConfEdits.MANAGER)) {
      Notices.standAside(
          extent, "its plugin was in an earlier session's spark.plugins, and is not in this one's");
      return Optional.empty();
    }
    return Support.load(conf, obstacle -> Notices.standAside(extent, obstacle))
        .flatMap(bootstrap -> bootstrap.start(conf, isDriver, this));
  }

  @Override
  public <K, V, C> ShuffleHandle registerShuffle(
      int shuffleId, ShuffleDependency<K, V, C> dependency) {
    if (engine != null) {
      RowChecksums.of(dependency).strip();
    }
    return super.registerShuffle(shuffleId, dependency);
  }

  @Override
  public <K, V> ShuffleWriter<K, V> getWriter(
      ShuffleHandle handle, long mapId, TaskContext context, ShuffleWriteMetricsReporter metrics) {
    RowChecksums.of(((BaseShuffleHandle<?, ?, ?>) handle).dependency()).restore();
    return engine == null
        ? super.getWriter(handle, mapId, context, metrics)
        : engine.writer(handle, mapId, context, metrics);
  }

  @Override
  public <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle handle,
      int startMapIndex,
      int endMapIndex,
      int startPartition,
      int endPartition,
      TaskContext context,
      ShuffleReadMetricsReporter metrics) {
    Function<ShuffleReadMetricsReporter, ShuffleReader<K, C>> stock =
        reporter -> {
          if (packsRows) {
            UnpackingSerializer.install(((BaseShuffleHandle<?, ?, ?>) handle).dependency());
          }
          return super.getReader(
              handle, startMapIndex, endMapIndex, startPartition, endPartition, context, reporter);
        };
    return engine == null
        ? stock.apply(metrics)
        : engine.reader(
            new ReadRequest(
                handle, startMapIndex, endMapIndex, startPartition, endPartition, context, metrics),
            stock);
  }

  @Override
  public boolean unregisterShuffle(int shuffleId) {
    if (engine != null) {
      engine.forget(shuffleId);
    }
    return super.unregisterShuffle(shuffleId);
  }

  @Override
  public void stop() {
    try {
      if (engine != null) {
        engine.close();
      } else if (notices != null) {
        notices.closeUncounted();
      }
    } finally {
      super.stop();
    }
  }
}
