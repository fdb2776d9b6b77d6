package io.sluice.gds.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Windows 11|17|4.0.1|Linux, and this is Windows 11",
        "Mac OS X|8|3.5.0|Linux, and this is Mac OS X; it needs Java 17 or later, and this is Java 8",
        "Linux|17|3.4.4|Spark 3.5 or later, and this is Spark 3.4.4"
      })
  void namesWhatIsMissing(String system, int java, String spark, String needs) {
    assertEquals(
        "gds:// needs " + needs + ". file:// reaches the same files.",
        assertThrows(IOException.class, () -> Requirements.check(system, java, spark))
            .getMessage());
  }
}
