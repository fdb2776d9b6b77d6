package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.protocol.BlockList;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.Placement;
import io.sluice.shuffle.internal.protocol.Placements;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where one peer's map outputs lie, by shuffle. Entries cannot go stale: a task that runs again
 * gets a new map id, and the tail tells when a placement is no longer good.
 */
final class Locations {
  /** Asks the peer. */
  interface Listing {
    Placements ask() throws Unreadable;
  }

  /** Spark drops a shuffle only when the driver collects garbage, which may be hours later. */
  private static final Duration IDLE_LIMIT = Duration.ofMinutes(1);

  private static final class Outputs {
    final Map<Long, MapOutput> byId = new ConcurrentHashMap<>();
    volatile long lastUsedNanos = System.nanoTime();
    long lastOverwritten = -1;

    MapOutput absent(long mapId) {
      return new MapOutput(
          mapId <= lastOverwritten ? Placement.OVERWRITTEN : Placement.NOT_IN_RING);
    }
  }

  private final Map<Integer, Outputs> shuffles = new ConcurrentHashMap<>();

  /** The output of each of a request's blocks. */
  MapOutput[] find(BlockRequest request, Listing listing) throws Unreadable {
    Outputs outputs = shuffles.computeIfAbsent(request.shuffle().id(), unused -> new Outputs());
    outputs.lastUsedNanos = System.nanoTime();
    MapOutput[] found = new MapOutput[request.size()];
    for (int i = 0; i < found.length; i++) {
      long mapId = request.mapId(i);
      MapOutput known =
          i > 0 && request.mapId(i - 1) == mapId ? found[i - 1] : outputs.byId.get(mapId);
      found[i] = known != null ? known : learn(outputs, request.blocks(), mapId, listing);
    }
    return found;
  }

  private static MapOutput learn(Outputs outputs, BlockList blocks, long missing, Listing listing)
      throws Unreadable {
    synchronized (outputs) {
      if (missing > outputs.lastOverwritten && !outputs.byId.containsKey(missing)) {
        Placements listed = listing.ask();
        listed.byMapId().forEach((id, at) -> outputs.byId.putIfAbsent(id, new MapOutput(at)));
        outputs.lastOverwritten = listed.lastOverwritten();
        // These were committed before the question, so what the answer lacks is only in files.
        for (int i = 0; i < blocks.size(); i++) {
          outputs.byId.computeIfAbsent(blocks.mapId(i), outputs::absent);
        }
      }
      return outputs.byId.computeIfAbsent(missing, outputs::absent);
    }
  }

  void forget(int shuffleId) {
    shuffles.remove(shuffleId);
  }

  void dropIdle() {
    long now = System.nanoTime();
    shuffles.values().removeIf(outputs -> now - outputs.lastUsedNanos > IDLE_LIMIT.toNanos());
  }
}
