package io.sluice.cli.compare;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.logs.LoggedRun;
import io.sluice.cli.logs.Stage;
import io.sluice.cli.logs.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two runs of one job.
 *
 * @param stages in the order of the stock run, and then those that only the other has
 */
record Comparison(Total stock, Total sluice, List<Match> stages, List<String> caveats) {
  /** One run. Its time is 0 if the log lacks its start or its end. */
  record Total(String application, long millis, Work work) {
    static Total of(LoggedRun run) {
      return new Total(run.application(), run.millis(), run.work());
    }
  }

  /** A stage in both runs, or in one. */
  record Match(@Nullable Stage stock, @Nullable Stage sluice) {
    Stage either() {
      return stock != null ? stock : requireNonNull(sluice);
    }
  }

  static Comparison of(LoggedRun stock, LoggedRun sluice) {
    List<Match> stages = match(stock.stages(), sluice.stages());
    List<String> caveats = new ArrayList<>();
    stock.caveats().forEach(text -> caveats.add("The stock run: " + text));
    sluice.caveats().forEach(text -> caveats.add("The Sluice run: " + text));
    if (stock.presence().ran()) {
      caveats.add("The first run had Sluice. Name the stock run's log first.");
    }
    if (!sluice.presence().ran()) {
      caveats.add("Sluice did not run in the second, so no difference is due to it.");
    }
    long alone = stages.stream().filter(each -> each.stock == null || each.sluice == null).count();
    if (alone > 0) {
      caveats.add(
          "Stages that only one run has: "
              + alone
              + ". The jobs differ, or adaptive execution chose other plans.");
    }
    return new Comparison(Total.of(stock), Total.of(sluice), stages, caveats);
  }

  /** Ids will not do: adaptive execution submits a query's stages in any order. */
  private static List<Match> match(List<Stage> stock, List<Stage> sluice) {
    Map<Integer, Stage> partners = new HashMap<>();
    Set<Stage> free = new LinkedHashSet<>(sluice);
    List<Function<Stage, List<?>>> likenesses =
        List.of(
            stage -> List.of(stage.name(), stage.operators(), stage.work().records()),
            stage -> List.of(stage.name(), stage.operators()),
            // Adaptive execution adds a step where it coalesces, and the code may have moved.
            stage ->
                List.of(stage.work().records() > 0 ? stage.work().records() : stage.operators()));
    for (Function<Stage, List<?>> likeness : likenesses) {
      Map<List<?>, Deque<Stage>> alike =
          free.stream()
              .collect(Collectors.groupingBy(likeness, Collectors.toCollection(ArrayDeque::new)));
      for (Stage stage : stock) {
        Deque<Stage> candidates = alike.get(likeness.apply(stage));
        if (candidates != null && !candidates.isEmpty() && !partners.containsKey(stage.id())) {
          Stage partner = candidates.remove();
          partners.put(stage.id(), partner);
          free.remove(partner);
        }
      }
    }
    return Stream.concat(
            stock.stream().map(stage -> new Match(stage, partners.get(stage.id()))),
            free.stream().map(stage -> new Match(null, stage)))
        .toList();
  }
}
