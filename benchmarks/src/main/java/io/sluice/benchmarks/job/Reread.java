package io.sluice.benchmarks.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import io.sluice.shuffle.internal.shim.DriverShim;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.CollectionAccumulator;

/**
 * One executor writes a shuffle, and each of the others reads all of it. Only the reading is timed,
 * so the time shows how well a link is filled.
 */
final class Reread {
  private static final int RECORD_BYTES = 4096;

  private Reread() {}

  /** Writes the shuffle, and returns what reads it. */
  static Supplier<List<Row>> prepare(Dataset<Long> ids, int reducers) {
    SparkContext context = ids.sparkSession().sparkContext();
    int executors = DriverShim.executorCount(context);
    if (executors < 2) {
      throw new IllegalArgumentException("reread needs two executors or more. Try --hosts 2.");
    }
    CollectionAccumulator<String> writer = context.collectionAccumulator();
    UDF1<Long, byte[]> noise =
        id -> {
          if (id == 0) {
            writer.add(SparkEnv.get().executorId());
          }
          return noise(id);
        };
    JavaRDD<InternalRow> shuffled =
        ids.coalesce(1)
            .select(udf(noise, DataTypes.BinaryType).apply(col("id")), col("id"))
            .repartition(reducers, col("id"))
            .queryExecution()
            .toRdd()
            .toJavaRDD();
    shuffled.foreachPartition(unread -> {});
    String owner = writer.value().get(0);
    Partition[] partitions = shuffled.rdd().partitions();
    // These tasks do not depend on the shuffle, or Spark would run them where its blocks are.
    JavaRDD<Long> digests =
        JavaSparkContext.fromSparkContext(context)
            .parallelize(Collections.nCopies(executors, 0), executors)
            .filter(unused -> !SparkEnv.get().executorId().equals(owner))
            .map(unused -> digest(shuffled, partitions));
    return () -> digests.collect().stream().distinct().map(sum -> RowFactory.create(sum)).toList();
  }

  /** No codec shrinks it. */
  private static byte[] noise(long id) {
    byte[] record = new byte[RECORD_BYTES];
    new SplittableRandom(id).nextBytes(record);
    return record;
  }

  private static long digest(JavaRDD<InternalRow> shuffled, Partition[] partitions) {
    CRC32C checksum = new CRC32C();
    long sum = 0;
    for (Partition partition : partitions) {
      for (Iterator<InternalRow> rows = shuffled.iterator(partition, TaskContext.get());
          rows.hasNext(); ) {
        checksum.reset();
        checksum.update(rows.next().getBinary(0));
        sum += checksum.getValue();
      }
    }
    return sum;
  }
}
