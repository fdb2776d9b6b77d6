package io.sluice.shuffle.internal.shim;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformCheckTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Linux|17|3.5.0|",
        "Linux|21|4.0.1|",
        "Linux|26|4.3.0-vendor-1|",
        "Linux|11|3.5.1|it needs Java 17 or later, and this is Java 11",
        "Linux|25|4.20.0|it needs Spark 3.5 to 4.3, and this is Spark 4.20.0",
        "Linux|17|3.4.4|it needs Spark 3.5 to 4.3, and this is Spark 3.4.4",
        "Mac OS X|25|4.2.0|it needs Linux, and this is Mac OS X"
      })
  void namesWhatIsUnsupported(String system, int java, String spark, String expected) {
    assertEquals(Optional.ofNullable(expected), PlatformCheck.versionObstacle(system, java, spark));
  }
}
