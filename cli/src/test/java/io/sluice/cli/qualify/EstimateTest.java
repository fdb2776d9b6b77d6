package io.sluice.cli.qualify;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.cli.logs.Stage;
import io.sluice.cli.logs.Work;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class EstimateTest {
  /** A benchmark's {@code work} under stock Spark, and its task time under Sluice. */
  private record Pair(
      String operator,
      double millis,
      double writing,
      double waiting,
      long blocks,
      long records,
      long bytes,
      double millisWithSluice) {

    /** In percentage points of stock Spark's task time. */
    double error() {
      Work work = new Work(1, millis, writing, waiting, blocks, records, bytes, bytes);
      double unseen =
          Estimate.unseenMillis(new Stage(0, "", new TreeSet<>(List.of(operator)), 0, work));
      double saved = Estimate.savedSeconds(writing / 1000, waiting / 1000, unseen / 1000, bytes);
      return 100 * Math.abs(1000 * saved - (millis - millisWithSluice)) / millis;
    }
  }

  private static final List<Pair> MEASURED =
      List.of(
          new Pair("Exchange", 14858, 3660, 905, 40200, 8000400, 81377015, 6961), // small
          new Pair("Exchange", 11903, 4209, 90, 272, 16000032, 1569846298, 9674), // bulk
          new Pair("Exchange", 63248, 4580, 6285, 1001958, 20004000, 248188847, 22401), // wide
          new Pair("Exchange", 13191, 3194, 853, 40200, 8000400, 81377015, 5512), // small/tcp
          new Pair("Exchange", 12478, 3643, 81, 272, 16000032, 1569846298, 10625), // bulk/tcp
          new Pair("Exchange", 65035, 4047, 9812, 1001958, 20004000, 248188847, 16400), // wide/tcp
          new Pair("map", 27157, 1795, 107, 10000, 8000000, 280949161, 12145), // terasort
          new Pair("map", 32595, 832, 499, 50000, 9403128, 58034021, 22139), // pagerank
          new Pair("map", 10015, 38, 128, 10000, 7748502, 22325841, 6274), // wordcount
          new Pair("Exchange", 18830, 1765, 391, 7201, 6885362, 79416746, 19276), // q93
          new Pair("Exchange", 17020, 2974, 794, 18038, 5850304, 5954391, 12673), // q96
          new Pair("Exchange", 22457, 5432, 871, 67400, 10053492, 52657392, 10350), // q97
          new Pair(
              "Exchange", 519238, 9774, 303, 503, 137708137, 891243890, 500970)); // 103 queries

  @Test
  void theErrorIsWhatTheManualSays() {
    DoubleSummaryStatistics errors = MEASURED.stream().mapToDouble(Pair::error).summaryStatistics();
    assertEquals(7, Math.round(errors.getAverage()));
    assertEquals(39, Math.round(errors.getMax()));
  }
}
