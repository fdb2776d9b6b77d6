package io.sluice.shuffle.internal.fetch;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.owner.Placement;
import io.sluice.shuffle.internal.owner.Unreadable;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where one peer's map outputs lie, by shuffle. Entries cannot go stale: a task that runs again
 * gets a new map id, and the tail tells when a placement is no longer good.
 */
final class Locations {
  /** Asks the peer. */
  interface Question {
    Map<Long, Placement> ask() throws Unreadable;
  }

  /** Spark drops a shuffle only when the driver collects garbage, which may be hours later. */
  private static final Duration IDLE_LIMIT = Duration.ofMinutes(1);

  private static final class Shuffle {
    final Map<Long, MapOutput> outputs = new ConcurrentHashMap<>();
    volatile long lastUsedNanos = System.nanoTime();
  }

  private final Map<Integer, Shuffle> shuffles = new ConcurrentHashMap<>();

  MapOutput[] find(int shuffleId, long[] mapIds, Question question) throws Unreadable {
    Shuffle shuffle = shuffles.computeIfAbsent(shuffleId, unused -> new Shuffle());
    shuffle.lastUsedNanos = System.nanoTime();
    MapOutput[] found = new MapOutput[mapIds.length];
    for (int i = 0; i < mapIds.length; i++) {
      MapOutput known = shuffle.outputs.get(mapIds[i]);
      found[i] = known != null ? known : learn(shuffle, mapIds, i, question);
    }
    return found;
  }

  private static MapOutput learn(Shuffle shuffle, long[] mapIds, int missing, Question question)
      throws Unreadable {
    synchronized (shuffle) {
      if (!shuffle.outputs.containsKey(mapIds[missing])) {
        question.ask().forEach((id, at) -> shuffle.outputs.putIfAbsent(id, new MapOutput(id, at)));
        // These were committed before the question, so what the answer lacks is only in files.
        for (long id : mapIds) {
          shuffle.outputs.putIfAbsent(id, new MapOutput(id, Placement.NOT_IN_RING));
        }
      }
      return requireNonNull(shuffle.outputs.get(mapIds[missing]));
    }
  }

  void forget(int shuffleId) {
    shuffles.remove(shuffleId);
  }

  void dropIdle() {
    long now = System.nanoTime();
    shuffles.values().removeIf(shuffle -> now - shuffle.lastUsedNanos > IDLE_LIMIT.toNanos());
  }
}
