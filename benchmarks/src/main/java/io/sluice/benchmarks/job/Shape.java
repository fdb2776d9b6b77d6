package io.sluice.benchmarks.job;

import static org.apache.spark.sql.functions.bit_xor;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.xxhash64;

import io.sluice.shuffle.internal.shim.DriverShim;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The shuffle-bound workloads. Those with columns repartition hashed longs, and fold them. */
public enum Shape {
  /** For an emulated CPU. */
  TINY(4, 4, 20_000, 2),
  SMALL(200, 200, 4_000_000, 2),
  WIDE(500, 2000, 10_000_000, 2),
  BULK(16, 16, 8_000_000, 24),
  /** Half of the rows go to one reducer. */
  SKEWED(200, 200, 8_000_000, 4),
  SORT(64, 64, 4_000_000, 0),
  TERASORT(100, 100, 4_000_000, 0),
  PAGERANK(100, 100, 1_000_000, 0),
  WORDCOUNT(100, 100, 10_000_000, 0),
  TERASORT_JAVA(TERASORT),
  PAGERANK_JAVA(PAGERANK),
  WORDCOUNT_JAVA(WORDCOUNT),
  PYSPARK(100, 100, 4_000_000, 0),
  /** Only the reading is timed. */
  REREAD(1, 4, 250_000, 0),
  /** Ten times the pool of each executor, whatever the scale. */
  OVERFLOW(64, 64, 0, 24);

  /** The size of the pool, in bytes, which the coordinator tells every arm. */
  public static final String POOL_KEY = "spark.sluice.bench.poolBytes";

  private static final int POOLS = 10;

  private final int maps;
  private final int reducers;
  private final long rows;
  private final int columns;

  Shape(int maps, int reducers, long rows, int columns) {
    this.maps = maps;
    this.reducers = reducers;
    this.rows = rows;
    this.columns = columns;
  }

  Shape(Shape sameSize) {
    this(sameSize.maps, sameSize.reducers, sameSize.rows, sameSize.columns);
  }

  public static Optional<Shape> named(String name) {
    return Stream.of(values()).filter(shape -> shape.toString().equals(name)).findFirst();
  }

  /** Scale multiplies the maps and the rows, so that blocks keep their size. */
  Supplier<List<Row>> prepare(SparkSession spark, double scale) {
    int scaledMaps = (int) Math.ceil(maps * scale);
    long scaledRows = this == OVERFLOW ? rowsToOverflow(spark) : (long) Math.ceil(rows * scale);
    Supplier<Dataset<Long>> ids =
        () -> spark.range(0, scaledRows, 1, this == OVERFLOW ? maps : scaledMaps);
    Supplier<JavaRDD<Long>> range =
        () ->
            spark
                .sparkContext()
                .range(0, scaledRows, 1, scaledMaps)
                .toJavaRDD()
                .map(id -> (Long) id);
    return switch (this) {
      case TERASORT, TERASORT_JAVA -> () -> RddJobs.teraSort(range.get(), reducers);
      case PAGERANK, PAGERANK_JAVA -> () -> RddJobs.pageRank(range.get(), scaledRows, reducers);
      case WORDCOUNT, WORDCOUNT_JAVA -> () -> RddJobs.wordCount(range.get(), reducers);
      case PYSPARK -> () -> PythonJob.wordCount(scaledRows, scaledMaps, reducers);
      case SORT -> () -> TeraSort.run(ids.get(), reducers);
      case REREAD -> Reread.prepare(ids.get(), reducers);
      default -> () -> fold(ids.get());
    };
  }

  /** The others leave Spark's default, which is Java's serializer. SQL has its own. */
  public boolean usesKryo() {
    return this == TERASORT || this == PAGERANK || this == WORDCOUNT;
  }

  public boolean usesJavasSerializer() {
    return this == TERASORT_JAVA
        || this == PAGERANK_JAVA
        || this == WORDCOUNT_JAVA
        || this == PYSPARK;
  }

  /** Not every Spark has Python, nor every master the two executors that a reread needs. */
  public boolean runsUnasked() {
    return this != TINY && this != PYSPARK && this != REREAD;
  }

  private long rowsToOverflow(SparkSession spark) {
    long executors = Math.max(1, DriverShim.executorCount(spark.sparkContext()));
    return POOLS
        * Long.parseLong(spark.conf().get(POOL_KEY))
        * executors
        / ((long) columns * Long.BYTES);
  }

  /** The answer depends on every value. */
  private List<Row> fold(Dataset<Long> ids) {
    Column[] values =
        IntStream.range(0, columns)
            .mapToObj(i -> xxhash64(col("id"), lit(i)).as("c" + i))
            .toArray(Column[]::new);
    Column[] folds =
        IntStream.range(0, columns).mapToObj(i -> bit_xor(col("c" + i))).toArray(Column[]::new);
    Column key = this == SKEWED ? greatest(col("c0"), lit(0L)) : col("c0");
    return ids.select(values).repartition(reducers, key).agg(count(lit(1)), folds).collectAsList();
  }

  /** For a shape that has columns. */
  public String describe() {
    return String.format(
        Locale.ROOT,
        "%,d maps x %,d reducers, %,d rows of %d longs",
        maps,
        reducers,
        rows,
        columns);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
