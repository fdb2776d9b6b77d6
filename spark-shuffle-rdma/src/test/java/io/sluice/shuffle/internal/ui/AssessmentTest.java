package io.sluice.shuffle.internal.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.SluiceMetrics.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AssessmentTest {
  /** Executors that all read from each other, in 3 ms a batch but from executor 7. */
  private static SluiceMetrics cluster(Map<String, Long> totals, long microsOfSeven) {
    List<Flow> flows = new ArrayList<>();
    for (int pair = 0; pair < 16 * 16; pair++) {
      flows.add(
          new Flow(
              name(pair / 16),
              name(pair % 16),
              1 << 30,
              100,
              100 * (pair % 16 == 7 ? microsOfSeven : 3000)));
    }
    return new SluiceMetrics(
        totals,
        Map.of("7", new SluiceMetrics.Executor("<b>host", Map.of(), List.of())),
        List.of(),
        Map.of(),
        flows);
  }

  private static String name(int executor) {
    return executor == 0 ? "" : String.valueOf(executor);
  }

  @Test
  void aSoundClusterGetsNoAdviceEvenThoughTcpLeavesThePoolEmpty() {
    Assessment sound =
        new Assessment(
            cluster(Map.of("tcp.bytes", 90L, "local.bytes", 10L, "pool.leftOutBytes", 10L), 4000));
    assertTrue(sound.sentence().startsWith("Sluice is doing its job"));
    assertEquals(List.of(), sound.advice());
  }

  @Test
  void aSlowExecutorIsNamedAsText() {
    String page = new TabContent(cluster(Map.of("tcp.bytes", 1L), 40_000)).html();
    assertTrue(page.contains("by executor 7 on &lt;b&gt;host take"), page);
    assertFalse(page.contains("<b>"));
  }

  @Test
  void thereAreThreePiecesOfAdviceAtMost() {
    Map<String, Long> totals =
        Map.of(
            "verbs.bytes",
            50L,
            "netty.bytes",
            50L,
            "pool.overwrittenBytes",
            50L,
            "fallbacks.busy",
            1L,
            "fallbacks.peerSilent",
            1L,
            "fallbacks.noChecksums",
            1L);
    Assessment troubled = new Assessment(cluster(totals, 3000));
    assertTrue(troubled.sentence().contains("part of its job: it delivered 50%"));
    assertEquals(3, troubled.advice().size());
  }
}
