package io.sluice.benchmarks.job;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class TpcdsQueriesTest {
  @Test
  void allQueriesAreInTheJar() {
    assertEquals(
        103,
        TpcdsQueries.ALL.stream()
            .filter(name -> getClass().getResource("/tpcds/" + name + ".sql") != null)
            .count());
  }

  @Test
  void onlyAnOutermostOrderThatIsCutGetsTieBreakers() {
    assertEquals(
        "select a, b from t order by sum(a) desc, 1, 2\nLIMIT 100\n",
        TpcdsQueries.breakTies("select a, b from t order by sum(a) desc\nLIMIT 100\n", 2));
    for (String query :
        List.of(
            "select a from t order by a",
            "select sum(a) from t limit 100",
            "select rank() over (order by a) from t limit 100")) {
      assertEquals(query, TpcdsQueries.breakTies(query, 1));
    }
  }
}
