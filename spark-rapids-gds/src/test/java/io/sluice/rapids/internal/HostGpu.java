package io.sluice.rapids.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.internal.cuda.CudaContext;
import io.sluice.internal.cuda.CudaStream;
import io.sluice.internal.cuda.DeviceMemory;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Stands in for {@link Cudf}, and for RAPIDS's own reader. Its buffers are the CUDA stand-in's. It
 * decodes by making a file of a buffer and its footer, for stock Spark to read.
 */
record HostGpu(Function1<PartitionedFile, Iterator<InternalRow>> stock, String scratch)
    implements Gpu, PartitionReaderFactory {
  /** As RAPIDS's GpuRetryOOM. */
  static final class ShortOfMemory extends RuntimeException {}

  // Tasks run in this JVM, one at a time.
  static final Set<Held> LIVE = ConcurrentHashMap.newKeySet();
  static final List<Integer> BUFFERS_AT_EACH_DECODE = new ArrayList<>();
  static final List<Integer> FILES_OF_EACH_FALLBACK = new ArrayList<>();
  static final Map<Integer, Runnable> AT_DECODE = new HashMap<>();

  static HostGpu readingLike(FileSourceScanExec scan, Path scratch) {
    HadoopFsRelation relation = scan.relation();
    return new HostGpu(
        relation
            .fileFormat()
            .buildReaderWithPartitionValues(
                relation.sparkSession(),
                relation.dataSchema(),
                relation.partitionSchema(),
                scan.requiredSchema(),
                scala.collection.immutable.List$.MODULE$.empty(),
                new scala.collection.immutable.Map.Map1<>("returning_batch", "true"),
                relation.sparkSession().sessionState().newHadoopConf()),
        scratch.toString());
  }

  /** It spills as soon as it may, so that bytes which come late are lost. */
  static final class Held implements Buffer {
    private final DeviceMemory memory;
    private final int size;
    byte[] spilled;

    Held(int size) throws IOException {
      CudaContext.primary().makeCurrent();
      this.memory = new DeviceMemory(size);
      this.size = size;
      LIVE.add(this);
    }

    @Override
    public long address() {
      return memory.address();
    }

    @Override
    public void allowSpill() {
      try (memory;
          Arena arena = new Arena();
          CudaStream stream = new CudaStream()) {
        Memory host = arena.allocate(size);
        stream.copyToHost(address(), host);
        stream.synchronize();
        spilled = host.toArray();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      assertTrue(LIVE.remove(this), "closed twice");
      memory.close();
    }
  }

  static void assertAllSpillable() {
    assertTrue(
        LIVE.stream().allMatch(buffer -> buffer.spilled != null), "a buffer cannot be spilled");
  }

  @Override
  public <T> T withRetry(Supplier<T> attempt) {
    while (true) {
      try {
        return attempt.get();
      } catch (ShortOfMemory ignored) {
        assertAllSpillable();
      }
    }
  }

  @Override
  public long stream() {
    return 0;
  }

  @Override
  public Buffer allocate(long bytes) {
    try {
      return new Held((int) bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public PartitionReader<ColumnarBatch> decode(
      Buffer chunks, byte[] footer, MessageType schema, PartitionedFile file) {
    BUFFERS_AT_EACH_DECODE.add(LIVE.size());
    AT_DECODE.getOrDefault(BUFFERS_AT_EACH_DECODE.size(), () -> {}).run();
    byte[] data = ((Held) chunks).spilled;
    byte[] magic = "PAR1".getBytes(UTF_8);
    ByteBuffer image =
        ByteBuffer.allocate(data.length + footer.length + 8)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(data)
            .put(0, magic)
            .put(footer)
            .putInt(footer.length)
            .put(magic);
    try {
      Path copy =
          Files.write(Files.createTempFile(Path.of(scratch), "batch", ".parquet"), image.array());
      return read(
          List.of(
              file.copy(
                  file.partitionValues(),
                  SparkPath.fromUri(copy.toUri()),
                  0,
                  image.capacity(),
                  file.locations(),
                  0,
                  image.capacity(),
                  file.otherConstantMetadataColumnValues())),
          false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    PartitionedFile[] files = ((FilePartition) partition).files();
    FILES_OF_EACH_FALLBACK.add(files.length);
    return read(List.of(files), true);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException();
  }

  private PartitionReader<ColumnarBatch> read(List<PartitionedFile> files, boolean namesItsFiles) {
    Iterator<Object> batches =
        CollectionConverters.asScala(files.iterator())
            .flatMap(
                file -> {
                  if (namesItsFiles) {
                    InputFileBlockHolder.set(file.urlEncodedPath(), file.start(), file.length());
                  }
                  Iterator<?> passedOffAsRows = stock.apply(file);
                  return passedOffAsRows.map(batch -> batch);
                });
    return new PartitionReader<>() {
      @Override
      public boolean next() {
        return batches.hasNext();
      }

      @Override
      public ColumnarBatch get() {
        return (ColumnarBatch) batches.next();
      }

      @Override
      public void close() {}
    };
  }
}
