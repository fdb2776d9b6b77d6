package io.sluice.shuffle.internal.spark.write;

import java.io.IOException;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import scala.Option;
import scala.Product2;

/** Publishes a writer's output once it is committed. */
public final class PublishingWriter<K, V> extends ShuffleWriter<K, V> {
  private final ShuffleWriter<K, V> writer;
  private final ShuffleWriteMetricsReporter metrics;
  private final Runnable publish;

  public PublishingWriter(
      ShuffleWriter<K, V> writer, ShuffleWriteMetricsReporter metrics, Runnable publish) {
    this.metrics = metrics;
    this.writer = writer;
    this.publish = publish;
  }

  @Override
  public void write(scala.collection.Iterator<Product2<K, V>> records) throws IOException {
    writer.write(records);
  }

  @Override
  public Option<MapStatus> stop(boolean success) {
    Option<MapStatus> status = writer.stop(success);
    if (status.isDefined()) {
      long start = System.nanoTime();
      publish.run();
      metrics.incWriteTime(System.nanoTime() - start);
    }
    return status;
  }

  @Override
  public long[] getPartitionLengths() {
    return writer.getPartitionLengths();
  }
}
