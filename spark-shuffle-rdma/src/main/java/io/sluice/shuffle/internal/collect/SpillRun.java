package io.sluice.shuffle.internal.collect;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.network.util.LimitedInputStream;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.storage.BlockId;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * Spilled records, written once and then read once. The file is compressed and encrypted as Spark's
 * spills are, and in batches, since a serializer may remember every object of a stream.
 */
final class SpillRun extends Cursor implements Closeable {
  private static final ClassTag<Object> ANY = ClassTag.Object();
  private static final int BUFFER_BYTES = 32 * 1024;

  private record Batch(long start, long end, int records) {}

  private final SparkEnv env = SparkEnv.get();
  private final BlockId id;
  private final File file;
  private final SerializerInstance serializer;
  private final Queue<Batch> batches = new ArrayDeque<>();
  private final int[] leftInPartition;
  private int leftInBatch;
  private @Nullable InputStream raw;
  private @Nullable DeserializationStream in;

  SpillRun(Tuple2<? extends BlockId, File> place, SerializerInstance serializer, int partitions) {
    this.id = place._1();
    this.file = place._2();
    this.serializer = serializer;
    this.leftInPartition = new int[partitions];
  }

  /** Returns the file's size. */
  long write(Cursor records, long batchRecords, TaskContext task) throws IOException {
    long start = 0;
    for (boolean more = records.advance(); more; ) {
      task.killTaskIfInterrupted();
      int count = 0;
      try (OutputStream bytes =
              new BufferedOutputStream(new FileOutputStream(file, true), BUFFER_BYTES);
          SerializationStream out =
              serializer.serializeStream(env.serializerManager().wrapStream(id, bytes))) {
        do {
          out.writeKey(records.key, ANY);
          out.writeValue(records.value, ANY);
          leftInPartition[records.partition]++;
          more = records.advance();
        } while (++count != batchRecords && more);
      }
      long end = Files.size(file.toPath());
      batches.add(new Batch(start, end, count));
      start = end;
    }
    return start;
  }

  @Override
  public boolean advance() throws IOException {
    if (leftInBatch == 0 && !openBatch()) {
      return end();
    }
    DeserializationStream batch = requireNonNull(in, "the task has ended");
    key = batch.readKey(ANY);
    value = batch.readValue(ANY);
    leftInBatch--;
    while (leftInPartition[partition] == 0) {
      partition++;
    }
    leftInPartition[partition]--;
    return true;
  }

  private boolean openBatch() throws IOException {
    closeBatch();
    Batch batch = batches.poll();
    if (batch == null) {
      close();
      return false;
    }
    raw = new FileInputStream(file);
    raw.skipNBytes(batch.start);
    InputStream bytes =
        new BufferedInputStream(new LimitedInputStream(raw, batch.end - batch.start));
    in = serializer.deserializeStream(env.serializerManager().wrapStream(id, bytes));
    leftInBatch = batch.records;
    return true;
  }

  @SuppressWarnings("try")
  private void closeBatch() throws IOException {
    try (InputStream bytes = raw;
        DeserializationStream records = in) {
      raw = null;
      in = null;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      closeBatch();
    } finally {
      Files.deleteIfExists(file.toPath());
    }
  }
}
