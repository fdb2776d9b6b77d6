package io.sluice.benchmarks.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The 103 queries of TPC-DS 1.4, as Spark's own tests word them. The build copies them in. */
public final class TpcdsQueries {
  private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

  public static final List<String> ALL =
      IntStream.rangeClosed(1, 99)
          .boxed()
          .flatMap(
              n ->
                  IN_TWO_PARTS.contains(n)
                      ? Stream.of("q" + n + "a", "q" + n + "b")
                      : Stream.of("q" + n))
          .toList();

  /**
   * Without broadcasts each shuffles a fact table, yet has few enough joins to run on two cores.
   */
  public static final List<String> SHUFFLE_HEAVY =
      List.of("q3", "q15", "q20", "q37", "q40", "q43", "q50", "q55", "q82", "q93", "q96", "q97");

  /** An outermost ORDER BY: nothing after it closes a parenthesis that it did not open. */
  private static final Pattern FINAL_LIMIT =
      Pattern.compile("(?is)(.*\\bORDER\\s+BY\\b(.*?))(\\s+LIMIT\\s+\\d+\\s*)");

  private TpcdsQueries() {}

  public static String text(String name) throws IOException {
    return Resources.toString(
        Resources.getResource(TpcdsQueries.class, "/tpcds/" + name + ".sql"), UTF_8);
  }

  static Supplier<List<Row>> prepare(SparkSession spark, String name) throws IOException {
    String text = text(name);
    String query = breakTies(text, spark.sql(text).schema().size());
    return () -> spark.sql(query).collectAsList();
  }

  /**
   * Some queries cut their result among equal sort keys, so that two right answers could differ.
   */
  static String breakTies(String query, int columns) {
    Matcher limited = FINAL_LIMIT.matcher(query);
    if (!limited.matches()
        || StringUtils.countMatches(limited.group(2), '(')
            != StringUtils.countMatches(limited.group(2), ')')) {
      return query;
    }
    return limited.group(1)
        + IntStream.rangeClosed(1, columns)
            .mapToObj(column -> ", " + column)
            .collect(Collectors.joining())
        + limited.group(3);
  }
}
