package io.sluice.shuffle.internal.entry;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SupportTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Linux|25|4.2.0|",
        "Linux|26|4.3.0-vendor-1|",
        "Linux|21|4.2.1|it needs Java 25 or later, and this is Java 21",
        "Linux|25|4.20.0|it needs Spark 4.2 or 4.3, and this is Spark 4.20.0",
        "Linux|25|3.5.1|it needs Spark 4.2 or 4.3, and this is Spark 3.5.1",
        "Mac OS X|25|4.2.0|it needs Linux, and this is Mac OS X"
      })
  void namesWhatIsUnsupported(String system, int java, String spark, String expected) {
    assertEquals(Optional.ofNullable(expected), Support.versionObstacle(system, java, spark));
  }
}
