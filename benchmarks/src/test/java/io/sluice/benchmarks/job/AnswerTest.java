package io.sluice.benchmarks.job;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static Answer of(Object... keysAndValues) {
    return Answer.of(
        IntStream.range(0, keysAndValues.length / 2)
            .mapToObj(i -> RowFactory.create(keysAndValues[2 * i], keysAndValues[2 * i + 1]))
            .toList());
  }

  @Test
  void orderAndTheLastDigitsOfADoubleDoNotMatter() {
    assertTrue(of("a", 0.1 + 0.2, "b", 7.0).agreesWith(of("b", 7.0, "a", 0.3)));
  }

  @Test
  void everyOtherDifferenceDoes() {
    Answer answer = of("a", 1.0, "b", 2.0);
    for (Answer other :
        List.of(
            of("a", 1.0),
            of("a", 1.0, "c", 2.0),
            of("a", 2.0, "b", 1.0),
            of("a", -1.0, "b", 2.0),
            of("a", 1.00001, "b", 2.0),
            of("a", null, "b", 2.0),
            of("a", Double.NaN, "b", 2.0))) {
      assertFalse(answer.agreesWith(other), other.toString());
    }
    assertFalse(of("null", 1L).agreesWith(of(null, 1L)));
    assertFalse(of("ab", "c").agreesWith(of("a", "bc")));
  }
}
