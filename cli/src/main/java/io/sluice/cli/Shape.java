package io.sluice.cli;

import static org.apache.spark.sql.functions.bit_xor;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.xxhash64;

import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;

/** A shuffle-bound job: rows of hashed longs, repartitioned, then folded into one row. */
enum Shape {
  /** For an emulated CPU. */
  TINY(4, 4, 20_000, 2),
  SMALL(200, 200, 4_000_000, 2),
  WIDE(500, 2000, 10_000_000, 2),
  BULK(16, 16, 8_000_000, 24);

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

  /** Runs the job, and returns an answer that depends on every value. */
  String run(SparkSession spark) {
    Column[] values =
        IntStream.range(0, columns)
            .mapToObj(i -> xxhash64(col("id"), lit(i)).as("c" + i))
            .toArray(Column[]::new);
    Column[] folds =
        IntStream.range(0, columns).mapToObj(i -> bit_xor(col("c" + i))).toArray(Column[]::new);
    return spark
        .range(0, rows, 1, maps)
        .select(values)
        .repartition(reducers, col("c0"))
        .agg(count(lit(1)), folds)
        .collectAsList()
        .getFirst()
        .mkString(",");
  }

  String describe() {
    return String.format(
        Locale.ROOT,
        "%,d maps x %,d reducers, %,d rows of %d longs",
        maps,
        reducers,
        rows,
        columns);
  }
}
