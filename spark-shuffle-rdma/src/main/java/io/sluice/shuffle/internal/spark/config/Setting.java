package io.sluice.shuffle.internal.spark.config;

import java.util.function.Function;
import org.apache.spark.SparkConf;

/**
 * One setting of Sluice's.
 *
 * @param fallback the default, as a user would type it
 * @param allowed what may be typed, in words
 * @param parser throws {@link IllegalArgumentException} for anything else
 */
record Setting<T>(String key, String fallback, String allowed, Function<String, T> parser) {
  T read(SparkConf conf) {
    String value = conf.get(key, fallback);
    try {
      return parser.apply(value.strip());
    } catch (IllegalArgumentException | ArithmeticException _) {
      throw new IllegalArgumentException(
          "Sluice cannot start: %s is '%s'. Allowed: %s.".formatted(key, value, allowed));
    }
  }
}
