package io.sluice.shuffle;

import io.sluice.shuffle.internal.compat.EarlyManager;
import io.sluice.shuffle.internal.entry.Engine;
import io.sluice.shuffle.internal.entry.Support;
import io.sluice.shuffle.internal.notice.Absence.Extent;
import io.sluice.shuffle.internal.spark.packing.UnpackingSerializer;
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

/**
 * Sluice's shuffle: {@code spark.shuffle.manager=io.sluice.shuffle.RdmaShuffleManager}. It keeps
 * the handles and files of Spark's sort shuffle, and where Sluice cannot run it is that shuffle.
 */
public final class RdmaShuffleManager extends SortShuffleManager {
  private final Engine engine;

  /** Whether the application does, even if this executor cannot. */
  private final boolean packsRows;

  /** Called by Spark. */
  public RdmaShuffleManager(SparkConf conf, boolean isDriver) {
    super(conf);
    SparkEnv env = SparkEnv.get();
    if (EarlyManager.exists() && (env == null || !env.conf().equals(conf))) {
      EarlyManager.leaveToPlugin(conf);
      engine = Engine.STOCK;
    } else if (Support.hasJava()) {
      engine =
          Support.instantiate("spark.SparkBootstrap", Engine.Factory.class)
              .start(conf, isDriver, this);
    } else {
      Support.announceOldJava(isDriver ? Extent.APPLICATION : Extent.EXECUTOR);
      engine = Engine.STOCK;
    }
    packsRows = UnpackingSerializer.isNeeded(conf);
  }

  @Override
  public <K, V, C> ShuffleHandle registerShuffle(
      int shuffleId, ShuffleDependency<K, V, C> dependency) {
    engine.register(dependency);
    return super.registerShuffle(shuffleId, dependency);
  }

  @Override
  public <K, V> ShuffleWriter<K, V> getWriter(
      ShuffleHandle handle, long mapId, TaskContext context, ShuffleWriteMetricsReporter metrics) {
    return engine.writer(
        handle, mapId, context, metrics, () -> super.getWriter(handle, mapId, context, metrics));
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
    return engine.reader(
        handle, startMapIndex, endMapIndex, startPartition, endPartition, context, metrics, stock);
  }

  @Override
  public boolean unregisterShuffle(int shuffleId) {
    engine.forget(shuffleId);
    return super.unregisterShuffle(shuffleId);
  }

  @Override
  public void stop() {
    try {
      engine.close();
    } finally {
      super.stop();
    }
  }
}
