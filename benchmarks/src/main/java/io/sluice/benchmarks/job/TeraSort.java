package io.sluice.benchmarks.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import io.sluice.cli.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.types.DataTypes;

/** Sorts records of a random 10-byte key and 90 bytes of filler, and checks the order. */
final class TeraSort {
  /** What one partition of the result held. The keys are in hexadecimal, which sorts alike. */
  private record Span(long records, long hash, boolean ordered, String first, String last) {}

  private static final int KEY_BYTES = 10;
  private static final int FILLER_BYTES = 90;

  private TeraSort() {}

  static List<Row> run(Dataset<Long> ids, int reducers) {
    List<String> encoded =
        ids.select(bytes(TeraSort::key).as("key"), bytes(TeraSort::filler).as("filler"))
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

  /** SQL's string functions would take longer to make a record than Spark takes to sort it. */
  private static Column bytes(UDF1<Long, byte[]> ofId) {
    return udf(ofId, DataTypes.BinaryType).apply(col("id"));
  }

  static byte[] key(long id) {
    return ByteBuffer.allocate(KEY_BYTES)
        .putLong(XXH64.hashLong(id, 0))
        .putShort((short) id)
        .array();
  }

  /** The id, then random letters in runs of four, which compress as TeraSort's filler does. */
  static byte[] filler(long id) {
    byte[] filler = ByteBuffer.allocate(FILLER_BYTES).putLong(id).array();
    long letters = XXH64.hashLong(id, 1);
    for (int i = Long.BYTES; i < filler.length; i++) {
      filler[i] = (byte) ('A' + (Long.rotateRight(letters, i / 4 * 3) & 15));
    }
    return filler;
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
