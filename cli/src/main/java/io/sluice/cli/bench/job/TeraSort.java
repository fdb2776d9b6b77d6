package io.sluice.cli.bench.job;

import static org.apache.spark.sql.functions.col;

import io.sluice.cli.Json;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;

/** Sorts records of a random 10-byte key and 90 bytes of filler, and checks the order. */
final class TeraSort {
  /** What one partition of the result held. The keys are in hexadecimal, which sorts alike. */
  private record Span(long records, long hash, boolean ordered, String first, String last) {}

  private TeraSort() {}

  static List<Row> run(Dataset<Long> ids, int reducers) {
    List<String> encoded =
        ids.selectExpr(
                "unhex(concat(lpad(hex(xxhash64(id)), 16, '0'), lpad(hex(id % 65536), 4, '0'))) as key",
                "rpad(hex(id), 90, hex(xxhash64(id, 1))) as filler")
            .repartitionByRange(reducers, col("key"))
            .sortWithinPartitions("key")
            .queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitions(
                rows ->
                    rows.hasNext()
                        ? List.of(Json.pretty(span(rows))).iterator()
                        : Collections.<String>emptyIterator())
            .collect();
    List<Span> spans = Json.readAll(encoded, Span.class);
    boolean ordered =
        spans.stream().allMatch(Span::ordered)
            && IntStream.range(1, spans.size())
                .allMatch(i -> spans.get(i - 1).last.compareTo(spans.get(i).first) <= 0);
    return List.of(
        RowFactory.create(
            spans.stream().mapToLong(Span::records).sum(),
            spans.stream().mapToLong(Span::hash).sum(),
            ordered));
  }

  private static Span span(Iterator<InternalRow> rows) {
    byte[] first = {};
    byte[] last = {};
    long records = 0;
    long hash = 0;
    boolean ordered = true;
    for (; rows.hasNext(); records++) {
      InternalRow row = rows.next();
      byte[] key = row.getBinary(0);
      first = records == 0 ? key : first;
      ordered &= Arrays.compareUnsigned(last, key) <= 0;
      last = key;
      hash += row.hashCode();
    }
    return new Span(
        records, hash, ordered, HexFormat.of().formatHex(first), HexFormat.of().formatHex(last));
  }
}
