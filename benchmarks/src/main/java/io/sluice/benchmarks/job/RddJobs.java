package io.sluice.benchmarks.job;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import scala.Tuple2;

/**
 * Three classic jobs on RDDs, where Spark combines and sorts objects. Each takes a range of ids.
 */
final class RddJobs {
  private static final int STEPS = 3;
  private static final int EDGES_PER_PAGE = 10;
  private static final double DAMPING = 0.85;
  private static final int VOCABULARY = 1_000_000;

  private RddJobs() {}

  /** The answer depends on every record, and on its place. */
  static List<Row> teraSort(JavaRDD<Long> ids, int reducers) {
    JavaRDD<Long> digests =
        ids.mapToPair(id -> new Tuple2<>(TeraSort.key(id), TeraSort.filler(id)))
            .repartitionAndSortWithinPartitions(
                new ByPrefix(reducers), (Comparator<byte[]> & Serializable) Arrays::compareUnsigned)
            .mapPartitions(records -> List.of(digestInOrder(records)).iterator());
    return List.of(RowFactory.create(digests.collect().hashCode()));
  }

  private static long digestInOrder(Iterator<Tuple2<byte[], byte[]>> records) {
    long digest = 0;
    while (records.hasNext()) {
      Tuple2<byte[], byte[]> record = records.next();
      digest = 31 * (31 * digest + Arrays.hashCode(record._1())) + Arrays.hashCode(record._2());
    }
    return digest;
  }

  /** Equal ranges of the keys, which are random. */
  private static final class ByPrefix extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int partitions;

    ByPrefix(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object key) {
      byte[] bytes = (byte[]) key;
      int prefix = Byte.toUnsignedInt(bytes[0]) * 256 + Byte.toUnsignedInt(bytes[1]);
      return prefix * partitions / 65536;
    }
  }

  /** Each id is an edge, from a random page to one that is likelier the lower its number. */
  static List<Row> pageRank(JavaRDD<Long> ids, long edges, int reducers) {
    long pages = Math.max(1, edges / EDGES_PER_PAGE);
    JavaPairRDD<Long, Iterable<Long>> links =
        ids.mapToPair(
                id ->
                    new Tuple2<>(
                        (long) (pages * random(id, 0)),
                        (long) (pages * Math.pow(random(id, 1), 2))))
            .distinct(reducers)
            .groupByKey(reducers)
            .cache();
    JavaPairRDD<Long, Double> ranks = links.mapValues(unused -> 1.0);
    for (int step = 0; step < STEPS; step++) {
      ranks =
          links
              .join(ranks)
              .values()
              .flatMapToPair(page -> shares(page._1(), page._2()))
              .reduceByKey(Double::sum, reducers)
              .mapValues(sum -> 1 - DAMPING + DAMPING * sum);
    }
    double weighted = ranks.map(page -> page._2() * random(page._1(), 2)).reduce(Double::sum);
    links.unpersist(true);
    return List.of(RowFactory.create(weighted));
  }

  private static Iterator<Tuple2<Long, Double>> shares(Iterable<Long> links, double rank) {
    List<Long> targets = new ArrayList<>();
    links.forEach(targets::add);
    return targets.stream().map(target -> new Tuple2<>(target, rank / targets.size())).iterator();
  }

  /** Each id is a word. The nth most common one is 1/n as common as the first, by Zipf's law. */
  static List<Row> wordCount(JavaRDD<Long> ids, int reducers) {
    long digest =
        ids.mapToPair(id -> new Tuple2<>(word(id), 1))
            .reduceByKey(Integer::sum, reducers)
            .map(count -> XXH64.hashInt(count._1().hashCode(), count._2()))
            .fold(0L, Long::sum);
    return List.of(RowFactory.create(digest));
  }

  private static String word(long id) {
    return "w" + Integer.toString((int) Math.pow(VOCABULARY, random(id, 0)), Character.MAX_RADIX);
  }

  /** From 0 to below 1, and the same each time. */
  private static double random(long id, long seed) {
    return (XXH64.hashLong(id, seed) >>> 11) * 0x1p-53;
  }
}
