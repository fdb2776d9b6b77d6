package io.sluice.rapids.internal;

import ai.rapids.cudf.HostColumnVector;
import ai.rapids.cudf.HostMemoryBuffer;
import com.nvidia.spark.rapids.GpuColumnarBatchSerializer;
import com.nvidia.spark.rapids.GpuMetric;
import com.nvidia.spark.rapids.KudoSerializedTableColumn;
import com.nvidia.spark.rapids.NoopMetric$;
import com.nvidia.spark.rapids.RapidsConf;
import com.nvidia.spark.rapids.RapidsHostColumnVector;
import com.nvidia.spark.rapids.SerializedTableColumn;
import com.nvidia.spark.rapids.SlicedGpuColumnVector;
import com.nvidia.spark.rapids.jni.kudo.KudoTable;
import com.nvidia.spark.rapids.spill.SpillFramework;
import com.nvidia.spark.rapids.spill.SpillableHostStore;
import com.nvidia.spark.rapids.spill.SpillableStores;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map$;

/**
 * A job that shuffles slices of host batches with RAPIDS's serializer, as its exchange does after
 * partitioning on the GPU, and prints a digest of what arrives.
 */
public final class BatchShuffles {
  static final String ANSWER = "answer: ";

  private static final int MAPS = 6;
  private static final int BATCHES = 3;
  private static final int ROWS_PER_BATCH = 30_000;
  static final int ROWS = MAPS * BATCHES * ROWS_PER_BATCH;

  private static final DataType[] TYPES = {DataTypes.LongType, DataTypes.StringType};

  private BatchShuffles() {}

  public static void main(String[] arguments) {
    try (JavaSparkContext spark = new JavaSparkContext()) {
      for (boolean kudo : List.of(true, false)) {
        for (int partitions :
            List.of(7, 250)) { // Each side of Spark's threshold between its writers.
          System.out.println(ANSWER + Work.shuffle(spark, kudo, partitions));
        }
      }
    }
  }

  /** Apart, since RAPIDS's classes can be loaded only once its plugin has started. */
  private static final class Work {
    static String shuffle(JavaSparkContext spark, boolean kudo, int partitions) {
      JavaPairRDD<Integer, ColumnarBatch> slices =
          spark
              .parallelize(IntStream.range(0, MAPS * BATCHES).boxed().toList(), MAPS)
              .flatMapToPair(seed -> new Slices(seed, partitions));
      var shuffled = slices.partitionBy(new HashPartitioner(partitions));
      ((ShuffledRDD<?, ?, ?>) shuffled.rdd())
          .setSerializer(
              new GpuColumnarBatchSerializer(
                  Map$.MODULE$.<String, GpuMetric>empty().withDefaultValue(NoopMetric$.MODULE$),
                  TYPES,
                  RapidsConf.ShuffleKudoMode$.MODULE$.CPU(),
                  kudo,
                  false));
      List<long[]> digests =
          shuffled.values().mapPartitions(batches -> List.of(digest(batches)).iterator()).collect();
      return "%d rows, %x"
          .formatted(
              digests.stream().mapToLong(each -> each[0]).sum(),
              digests.stream().map(each -> each[1]).toList().hashCode());
    }

    /** The rows, and a sum of checksums, since blocks come in any order. */
    private static long[] digest(Iterator<ColumnarBatch> batches) throws Exception {
      if (SpillFramework.storesInternal() == null) {
        // Kudo's reader needs only this store, and starting them all takes a GPU.
        SpillableHostStore store = new SpillableHostStore(Option.empty());
        SpillFramework.storesInternal_$eq(
            (SpillableStores)
                Proxy.newProxyInstance(
                    Work.class.getClassLoader(),
                    new Class<?>[] {SpillableStores.class},
                    (self, method, arguments) -> store));
      }
      long[] digest = new long[2];
      while (batches.hasNext()) {
        try (ColumnarBatch batch = batches.next()) {
          digest[0] += batch.numRows();
          if (batch.column(0) instanceof KudoSerializedTableColumn column) {
            try (KudoTable table = column.spillableKudoTable().makeKudoTable()) {
              digest[1] += checksum(table.getBuffer());
            }
          } else {
            digest[1] += checksum(((SerializedTableColumn) batch.column(0)).hostBuffer());
          }
        }
      }
      return digest;
    }

    private static long checksum(HostMemoryBuffer buffer) {
      CRC32 crc = new CRC32();
      crc.update(buffer.asByteBuffer());
      return crc.getValue();
    }
  }

  /** As in RAPIDS, a slice is closed when the next is asked for, so a writer may not keep it. */
  private static final class Slices implements Iterator<Tuple2<Integer, ColumnarBatch>> {
    private final int partitions;
    private final List<RapidsHostColumnVector> columns;
    private ColumnarBatch last = new ColumnarBatch(new ColumnVector[0]);
    private int next;

    Slices(int seed, int partitions) {
      this.partitions = partitions;
      long[] numbers = new SplittableRandom(seed).longs(ROWS_PER_BATCH).toArray();
      String[] texts =
          LongStream.of(numbers)
              .mapToObj(n -> n % 9 == 0 ? null : Long.toString(n >> (n & 63)))
              .toArray(String[]::new);
      columns =
          List.of(
              new RapidsHostColumnVector(TYPES[0], HostColumnVector.fromLongs(numbers)),
              new RapidsHostColumnVector(TYPES[1], HostColumnVector.fromStrings(texts)));
    }

    @Override
    public boolean hasNext() {
      last.close();
      last = new ColumnarBatch(new ColumnVector[0]);
      return next < partitions;
    }

    @Override
    public Tuple2<Integer, ColumnarBatch> next() {
      int start = ROWS_PER_BATCH * next / partitions;
      int end = ROWS_PER_BATCH * (next + 1) / partitions;
      last =
          new ColumnarBatch(
              columns.stream()
                  .map(column -> new SlicedGpuColumnVector(column, start, end) {})
                  .toArray(ColumnVector[]::new),
              end - start);
      if (next == partitions - 1) {
        columns.forEach(ColumnVector::close);
      }
      return new Tuple2<>(next++, last);
    }
  }
}
