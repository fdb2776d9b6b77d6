package io.sluice.cli.doctor;

import io.sluice.cli.report.Spread;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the hosts whose pairs are worse than the pairs without them. That takes three hosts. */
final class OddOnes {
  private static final double FACTOR = 2;

  /** By executor id: its host, or the executor itself if there is only one host. */
  private final Map<String, String> places = new HashMap<>();

  private final List<Pair> crossing;

  OddOnes(List<ClusterReport.Executor> executors, List<Pair> pairs) {
    boolean oneHost = executors.stream().map(ClusterReport.Executor::host).distinct().count() == 1;
    executors.forEach(
        each -> places.put(each.id(), oneHost ? "executor " + each.id() : each.host()));
    crossing =
        pairs.stream()
            .filter(pair -> !Objects.equals(places.get(pair.reader()), places.get(pair.owner())))
            .toList();
  }

  /** Each odd one, with how it differs. */
  Map<String, String> find() {
    Map<String, String> odd = new TreeMap<>();
    for (String place : Set.copyOf(places.values())) {
      Predicate<Pair> involves =
          pair -> place.equals(places.get(pair.reader())) || place.equals(places.get(pair.owner()));
      List<Pair> others = crossing.stream().filter(involves.negate()).toList();
      if (!others.isEmpty()) {
        // A fault may be one way only, as when a host can dial but not be dialled.
        Stream.<Function<Pair, String>>of(Pair::reader, Pair::owner)
            .flatMap(
                side ->
                    difference(
                        crossing.stream()
                            .filter(pair -> place.equals(places.get(side.apply(pair))))
                            .toList(),
                        others)
                        .stream())
            .findFirst()
            .ifPresent(how -> odd.put(place, how));
      }
    }
    return odd;
  }

  private static Optional<String> difference(List<Pair> own, List<Pair> others) {
    if (most(own, pair -> !pair.usesSluice()) && most(others, Pair::usesSluice)) {
      return Optional.of("its pairs fall back to Netty");
    }
    if (most(own, pair -> !pair.isOneSided()) && most(others, Pair::isOneSided)) {
      return Optional.of("its pairs fall back to tcp");
    }
    if (most(own, pair -> pair.datagramProblem().isPresent())
        && most(others, pair -> pair.datagramProblem().isEmpty())) {
      return Optional.of("its pairs lose datagrams");
    }
    if (!most(others, Pair::isOneSided)) {
      return Optional.empty();
    }
    double bandwidth =
        Spread.of(
                others.stream()
                    .filter(Pair::isOneSided)
                    .mapToDouble(Pair::bytesPerSecond)
                    .toArray())
            .median();
    double latency =
        Spread.of(
                others.stream().filter(Pair::isOneSided).mapToDouble(Pair::latencyMicros).toArray())
            .median();
    if (most(own, pair -> pair.bytesPerSecond() * FACTOR < bandwidth)) {
      return Optional.of("its pairs have under half the others' bandwidth");
    }
    return most(own, pair -> pair.latencyMicros() > FACTOR * latency)
        ? Optional.of("its pairs have over twice the others' latency")
        : Optional.empty();
  }

  private static boolean most(List<Pair> pairs, Predicate<Pair> test) {
    return 2 * pairs.stream().filter(test).count() > pairs.size();
  }
}
