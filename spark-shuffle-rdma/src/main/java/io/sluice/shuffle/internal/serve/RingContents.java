package io.sluice.shuffle.internal.serve;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.internal.protocol.Placement;
import io.sluice.shuffle.internal.protocol.Placements;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Which outputs are in the ring. It forgets those that were lapped, so the ring bounds its size.
 */
final class RingContents {
  private static final class OfShuffle {
    final Map<Long, Placement> byMapId = new HashMap<>();
    long lastOverwritten = -1;
  }

  private record Output(OfShuffle shuffle, long mapId) {}

  private final long ringBytes;

  @GuardedBy("this")
  private final Map<Integer, OfShuffle> shuffles = new HashMap<>();

  @GuardedBy("this")
  private final NavigableMap<Long, Output> byPosition = new TreeMap<>();

  RingContents(long ringBytes) {
    this.ringBytes = ringBytes;
  }

  synchronized void add(int shuffleId, long mapId, Placement placement) {
    OfShuffle shuffle = shuffles.computeIfAbsent(shuffleId, unused -> new OfShuffle());
    Placement earlier = shuffle.byMapId.put(mapId, placement);
    if (earlier != null) {
      byPosition.remove(earlier.position());
    }
    byPosition.put(placement.position(), new Output(shuffle, mapId));
    Map<Long, Output> lapped = byPosition.headMap(placement.position() - ringBytes);
    for (Output output : lapped.values()) {
      output.shuffle.byMapId.remove(output.mapId);
      output.shuffle.lastOverwritten = Math.max(output.shuffle.lastOverwritten, output.mapId);
    }
    lapped.clear();
  }

  synchronized Placements of(int shuffleId) {
    OfShuffle shuffle = shuffles.get(shuffleId);
    return shuffle == null
        ? Placements.NONE
        : new Placements(new HashMap<>(shuffle.byMapId), shuffle.lastOverwritten);
  }

  synchronized void forget(int shuffleId) {
    OfShuffle shuffle = shuffles.remove(shuffleId);
    if (shuffle != null) {
      shuffle.byMapId.values().forEach(placement -> byPosition.remove(placement.position()));
    }
  }
}
