package io.sluice.rapids.internal;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The first rows of some TPC-DS tables, which between them have each of its types. */
final class TpcdsTables {
  private static final int ROWS = 20_000;

  private TpcdsTables() {}

  static List<Path> write(SparkSession spark, Path folder) {
    return Stream.of(Table.STORE_SALES, Table.CUSTOMER, Table.DATE_DIM, Table.ITEM)
        .map(table -> write(spark, table, ROWS, folder.resolve(table.getName())))
        .toList();
  }

  static Path write(SparkSession spark, Table table, int most, Path location) {
    List<Row> rows = new ArrayList<>();
    for (var generated =
            Results.constructResults(table, Session.getDefaultSession().withTable(table))
                .iterator();
        generated.hasNext() && rows.size() < most; ) {
      rows.add(RowFactory.create(generated.next().get(0).toArray()));
    }
    StructType texts = new StructType();
    List<String> casts = new ArrayList<>();
    for (var column : table.getColumns()) {
      texts = texts.add(column.getName(), "string");
      String type =
          switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case DECIMAL ->
                "decimal(%d, %d)"
                    .formatted(
                        column.getType().getPrecision().orElseThrow(),
                        column.getType().getScale().orElseThrow());
            default -> "string";
          };
      casts.add(
          "cast(%1$s as %2$s) as %3$s"
              .formatted(
                  column.getName(),
                  type,
                  column.getName().replace("review_date_sk", "review_date")));
    }
    spark
        .createDataFrame(rows, texts)
        .selectExpr(casts.toArray(String[]::new))
        .write()
        .options(Rig.rowGroupsOf(ROWS / 5))
        .parquet(location.toString());
    return location;
  }
}
