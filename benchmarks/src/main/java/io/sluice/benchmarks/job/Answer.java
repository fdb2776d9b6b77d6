package io.sluice.benchmarks.job;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A digest of a result's rows, in any order.
 *
 * @param hash of every value but the floating-point ones
 * @param sums of each floating-point column, weighted by the rest of its row. These are compared
 *     with a tolerance, since their last digits depend on the order in which blocks arrive.
 */
public record Answer(long rows, String hash, List<Double> sums) {
  private static final double TOLERANCE = 1e-9;

  static Answer of(List<Row> rows) {
    long hash = 0;
    Map<Integer, Double> sums = new TreeMap<>();
    for (Row row : rows) {
      Hasher exact = Hashing.murmur3_128().newHasher();
      for (int i = 0; i < row.size(); i++) {
        if (row.isNullAt(i)) {
          exact.putInt(-1);
        } else if (!isInexact(row.get(i))) {
          String text = row.get(i).toString();
          exact.putInt(text.length()).putUnencodedChars(text);
        } else {
          exact.putDouble(Math.signum(row.getDouble(i)));
        }
      }
      long rowHash = exact.hash().asLong();
      hash += rowHash;
      double weight = 1 + (rowHash & 0xffff) / 65536.0;
      for (int i = 0; i < row.size(); i++) {
        if (isInexact(row.get(i))) {
          sums.merge(i, weight * Math.abs(row.getDouble(i)), Double::sum);
        }
      }
    }
    return new Answer(rows.size(), Long.toHexString(hash), List.copyOf(sums.values()));
  }

  private static boolean isInexact(@Nullable Object value) {
    return value instanceof Double number && Double.isFinite(number);
  }

  public boolean agreesWith(Answer other) {
    return rows == other.rows
        && hash.equals(other.hash)
        && sums.size() == other.sums.size()
        && IntStream.range(0, sums.size())
            .allMatch(i -> Math.abs(sums.get(i) - other.sums.get(i)) <= TOLERANCE * sums.get(i));
  }
}
