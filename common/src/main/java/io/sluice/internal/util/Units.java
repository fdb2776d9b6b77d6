package io.sluice.internal.util;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.StorageSize;

/**
 * Reads the sizes and durations of every {@link Setting}. The parsers are Hadoop's, since {@code
 * gds://} also runs without Spark, and they are given Spark's spellings of the units too.
 */
public final class Units {
  private Units() {}

  /** Such as {@code 4096}, {@code 0.5g}, {@code 8Mi} or {@code 4 MB}, all in powers of 1,024. */
  public static long bytes(String text) {
    StorageSize size = StorageSize.parse(plain(text).replaceFirst("(?<=\\d)$|(?<=\\D)ib?$", "b"));
    // Rounded up, so that a fraction of a byte does not pass for 0.
    return (long) Math.ceil(size.getUnit().toBytes(size.getValue()));
  }

  /** Such as {@code 500ms}, {@code 2min} or {@code 1h}. A number alone counts seconds. */
  public static Duration duration(String text) {
    String hadoops = plain(text).replaceFirst("(?<=\\d)$", "s").replaceFirst("min$", "m");
    return Duration.ofMillis(
        new Configuration(false).getTimeDurationHelper("a duration", hadoops, MILLISECONDS));
  }

  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replaceFirst("\\s+(?=[a-z]+$)", "");
  }
}
