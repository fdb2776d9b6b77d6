package io.sluice.shuffle.internal.write;

import io.sluice.shuffle.internal.collect.Collector;
import io.sluice.shuffle.internal.collect.CollectorFactory;
import io.sluice.shuffle.internal.collect.Cursor;
import io.sluice.shuffle.internal.format.BlockFormat;
import java.io.IOException;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * Records that stay objects until the end: because they are combined, or because their serializer
 * needs a stream for each partition, and there are too many to have those open at once.
 */
final class PendingObjects implements PendingRecords {
  private static final ClassTag<Object> ANY = ClassTag.Object();

  private final Collector collector;
  private final SerializerInstance serializer;

  /** At the next record to write, or null if there is none. */
  private @Nullable Cursor next;

  private long records;
  private long rawBytes;

  PendingObjects(MapTask task, BlockFormat format) {
    this.serializer = task.dependency().serializer().newInstance();
    this.collector =
        new CollectorFactory(task.context(), format.settings(), task.dependency()).forMap();
  }

  @Override
  public void add(int partition, Object key, Object value) throws IOException {
    collector.add(partition, key, value);
  }

  @Override
  public void finish() throws IOException {
    Cursor all = collector.finish();
    next = all.advance() ? all : null;
  }

  @Override
  public void write(int partition, BlockEncoder block) throws IOException {
    if (next == null || next.partition() != partition) {
      return;
    }
    ShieldedStream content = new ShieldedStream(block.content());
    try (SerializationStream out = serializer.serializeStream(content)) {
      for (; next != null && next.partition() == partition; next = next.advance() ? next : null) {
        out.writeKey(next.key(), ANY);
        out.writeValue(next.value(), ANY);
        records++;
      }
    }
    rawBytes += content.passed();
  }

  @Override
  public long records() {
    return records;
  }

  @Override
  public long rawBytes() {
    return rawBytes;
  }

  @Override
  public void close() {
    collector.close();
  }
}
