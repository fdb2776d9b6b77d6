package io.sluice.shuffle.internal.entry;

import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;

/** Sluice's shuffle in one JVM. A reader gets Spark's own to fall back on. */
public interface Engine extends AutoCloseable {
  <K, V> ShuffleWriter<K, V> writer(
      ShuffleHandle handle, long mapId, TaskContext context, ShuffleWriteMetricsReporter metrics);

  <K, C> ShuffleReader<K, C> reader(
      ReadRequest request, Function<ShuffleReadMetricsReporter, ShuffleReader<K, C>> stock);

  void forget(int shuffleId);

  @Override
  void close();
}
