package io.sluice.shuffle.internal.shim;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfShimTest {
  /** An empty field is a setting that is not set, or a Spark that lacks the method. */
  @ParameterizedTest
  @CsvSource({
    ",      false, false, false",
    ",      true,  false, true",
    ",      ,      false, true",
    ",      ,      true,  false",
    "FALSE, ,      true,  false",
    "true,  ,      true,  true",
    "yes,   ,      true,  true"
  })
  void tlsIsRuledOutOnlyWhereThatIsCertain(
      String setting, Boolean sparksAnswer, boolean isSpark3, boolean expected) {
    SparkConf conf = new SparkConf(false);
    Optional.ofNullable(setting).ifPresent(value -> conf.set("spark.ssl.rpc.enabled", value));
    assertEquals(expected, ConfShim.mayUseTls(conf, Optional.ofNullable(sparksAnswer), isSpark3));
  }
}
