package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** RAPIDS's serialized batches through Sluice's shuffle, with stock Spark's as the oracle. */
@Tag("long")
class ColumnarShuffleTest {
  @TempDir Path folder;

  private String submit(String setting) throws Exception {
    return new Submit(
            "local-cluster[2,1,1024]",
            List.of(Submit.SHUFFLE_JAR),
            List.of(Submit.SHUFFLE, Submit.RAPIDS),
            List.of(
                setting,
                "spark.driver.extraClassPath=" + Submit.RAPIDS_JAR,
                "spark.executor.extraClassPath=" + Submit.RAPIDS_JAR,
                "spark.rapids.sql.mode=explainOnly",
                "spark.shuffle.manager="
                    + (setting.endsWith("false") ? "sort" : "io.sluice.shuffle.RdmaShuffleManager"),
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "spark.cores.max=2"))
        .run(folder, BatchShuffles.class);
  }

  private static List<String> answers(String output) {
    return output.lines().filter(line -> line.startsWith(BatchShuffles.ANSWER)).toList();
  }

  @Test
  void everyBatchArrivesAsUnderStockSpark() throws Exception {
    List<String> expected = answers(submit("spark.shuffle.rdma.enabled=false"));
    assertEquals(4, expected.size());
    assertTrue(
        expected.stream().allMatch(line -> line.contains(BatchShuffles.ROWS + " rows")),
        expected::toString);
    for (String transport : List.of("shm", "tcp")) {
      String output = submit("spark.shuffle.rdma.transports=" + transport);
      assertEquals(expected, answers(output));
      assertTrue(
          output.matches(
              "(?s).*bytes by transport[^\n]*netty 0 B[^\n]*blocks: [^\n]*"
                  + transport
                  + " [1-9].*"),
          output);
    }
  }
}
