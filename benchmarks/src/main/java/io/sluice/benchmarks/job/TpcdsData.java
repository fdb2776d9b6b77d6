package io.sluice.benchmarks.job;

import static org.apache.spark.sql.functions.col;

import com.google.common.collect.Iterators;
import io.sluice.internal.util.Numbers;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The TPC-DS tables of one scale, in Parquet, in a folder of their own under the data's URI. */
public final class TpcdsData {
  public static final List<Table> TABLES =
      Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION).toList();

  /** The generator does not split a smaller table. */
  private static final long ROWS_PER_CHUNK = 1_000_000;

  /** Where Spark's queries name a column otherwise than the generator does. */
  private static final Map<String, String> RENAMED =
      Map.of("c_last_review_date_sk", "c_last_review_date");

  private final SparkSession spark;
  private final double scale;
  private final String uri;
  private boolean registered;

  public TpcdsData(SparkSession spark, double scale, String uri) {
    this.spark = spark;
    this.scale = scale;
    this.uri = uri;
  }

  private Path location(Table table) {
    String folder =
        "sluice-tpcds-sf" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    return new Path(new Path(uri, folder), table.getName());
  }

  /** Writes a table unless it is complete, and returns whether it had to. */
  public boolean generate(String name) throws IOException {
    Table table = Table.getTable(name);
    Path location = location(table);
    Path complete = new Path(location, "_SUCCESS");
    FileSystem files = location.getFileSystem(spark.sparkContext().hadoopConfiguration());
    if (files.exists(complete)) {
      return false;
    }
    StructType texts = new StructType();
    for (Column column : table.getColumns()) {
      texts = texts.add(column.getName(), "string");
    }
    spark
        .createDataFrame(rows(table, scale), texts)
        .select(
            Stream.of(table.getColumns())
                .map(TpcdsData::typed)
                .toArray(org.apache.spark.sql.Column[]::new))
        .write()
        .mode("overwrite")
        .option("mapreduce.fileoutputcommitter.marksuccessfuljobs", "true")
        .parquet(location.toString());
    return true;
  }

  private JavaRDD<Row> rows(Table table, double scale) {
    // Returns are made from their sales, whose count is of tickets of about ten rows each.
    Table source = table.isChild() ? table.getParent() : table;
    long units = Session.getDefaultSession().withScale(scale).getScaling().getRowCount(source);
    int chunks =
        units < ROWS_PER_CHUNK
            ? 1
            : Math.toIntExact(
                Numbers.ceilDiv(units * (source.hasChild() ? 10 : 1), 2 * ROWS_PER_CHUNK));
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(IntStream.rangeClosed(1, chunks).boxed().toList(), chunks)
        .flatMap(
            chunk -> {
              Session session =
                  Session.getDefaultSession()
                      .withScale(scale)
                      .withTable(table)
                      .withParallelism(chunks)
                      .withChunkNumber(chunk);
              return Iterators.transform(
                  Results.constructResults(table, session).iterator(),
                  row -> RowFactory.create(row.get(0).toArray()));
            });
  }

  private static org.apache.spark.sql.Column typed(Column column) {
    ColumnType type = column.getType();
    String name =
        switch (type.getBase()) {
          case IDENTIFIER -> "bigint";
          case INTEGER -> "int";
          case DATE -> "date";
          case DECIMAL ->
              "decimal(%d, %d)"
                  .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
          default -> "string";
        };
    return col(column.getName())
        .cast(name)
        .as(RENAMED.getOrDefault(column.getName(), column.getName()));
  }

  /** The session, with a view for each table. */
  public SparkSession session() {
    if (!registered) {
      TABLES.forEach(
          table ->
              spark
                  .read()
                  .parquet(location(table).toString())
                  .createOrReplaceTempView(table.getName()));
      registered = true;
    }
    return spark;
  }
}
