package io.sluice.shuffle.internal.notice;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.shuffle.internal.notice.Notice.Extent;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NoticeSummaryTest {
  private final NoticeSummary summary = new NoticeSummary();

  private long warningsOfAThousand(IntFunction<String> reason) {
    return IntStream.range(0, 1000)
        .mapToObj(id -> new Notice(Extent.EXECUTOR, String.valueOf(id), "h", reason.apply(id)))
        .filter(summary::add)
        .count();
  }

  @Test
  void eachReasonIsToldOnce() {
    assertEquals(2, warningsOfAThousand(id -> id == 7 ? "rare" : "common"));
    assertEquals(
        List.of(
            "Sluice is off on executor 0 at h and 998 more: common.",
            "Sluice is off on executor 7 at h: rare."),
        summary.sentences());
  }

  @Test
  void reasonsThatAllDifferDoNotFloodTheLog() {
    assertEquals(
        NoticeSummary.MOST_REASONS + 1, warningsOfAThousand(id -> "port " + id + " is taken"));
    assertEquals(NoticeSummary.MOST_REASONS + 1, summary.sentences().size());
  }
}
