package io.sluice.shuffle.internal.boot;

import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.shim.RowChecksums;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.BaseShuffleHandle;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.jspecify.annotations.Nullable;

/**
 * Spark's own shuffle, in a JVM where Sluice stands aside.
 *
 * @param notices the driver's
 */
record StockEngine(@Nullable Notices notices) implements ShuffleEngine {
  @Override
  public <K, V> ShuffleWriter<K, V> writer(
      ShuffleHandle handle,
      long mapId,
      TaskContext context,
      ShuffleWriteMetricsReporter metrics,
      Supplier<ShuffleWriter<K, V>> stock) {
    RowChecksums.of(((BaseShuffleHandle<?, ?, ?>) handle).dependency()).restore();
    return stock.get();
  }

  @Override
  public void close() {
    if (notices != null) {
      notices.closeUncounted();
    }
  }
}
