package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.nio.channels.Channel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One executor's sources of blocks. What one cannot deliver goes to the next. */
final class Peer {
  private final List<BlockSource> sources = new ArrayList<>();
  private final List<PeerRoute<?>> routes = new ArrayList<>();
  private final Locations locations = new Locations();
  private volatile long lastUsedNanos = System.nanoTime();

  <T extends Channel> PeerRoute<T> route(RouteGroup kind, PeerRoute.Opener<T> opener) {
    PeerRoute<T> route = new PeerRoute<>(kind, opener);
    routes.add(route);
    return route;
  }

  void add(BlockSource source) {
    sources.add(source);
  }

  Locations locations() {
    return locations;
  }

  BlockBatch fetch(BlockRequest request) throws Unreadable {
    List<Unreadable> failures = new ArrayList<>();
    for (BlockSource source : sources) {
      try {
        long start = System.nanoTime();
        BlockBatch batch = source.fetch(request);
        batch.setNanos(System.nanoTime() - start);
        return batch;
      } catch (Unreadable e) {
        if (e.reason() == Unreadable.Reason.BAD_OUTPUT) {
          throw e;
        }
        failures.add(e);
      }
    }
    throw summary(failures);
  }

  /** Why every source would fail, if that is known without waiting. */
  @Nullable Unreadable obstacle() {
    List<Unreadable> obstacles = new ArrayList<>();
    for (BlockSource source : sources) {
      Unreadable obstacle = source.obstacle();
      if (obstacle == null) {
        return null;
      }
      obstacles.add(obstacle);
    }
    return summary(obstacles);
  }

  private static Unreadable summary(List<Unreadable> failures) {
    StringJoiner reasons = new StringJoiner("; ");
    reasons.setEmptyValue("this executor has no transport; its first log line says why");
    for (Unreadable failure : failures) {
      if (failure.reason() != Unreadable.Reason.NO_TRANSPORT || failures.size() == 1) {
        return failure;
      }
      reasons.add(failure.getMessage());
    }
    return new Unreadable(Unreadable.Reason.NO_TRANSPORT, reasons.toString());
  }

  void touch() {
    lastUsedNanos = System.nanoTime();
  }

  /**
   * Lets go of what is dead or unused, and returns whether anything worth remembering is left. A
   * host that dies closes nothing, so only disuse ends the connections to it.
   */
  boolean tidy(Duration timeout) {
    locations.dropIdle();
    boolean isIdle =
        System.nanoTime() - lastUsedNanos >= timeout.toNanos() << PeerRoute.REST_DOUBLINGS;
    boolean isKept = !isIdle;
    for (PeerRoute<?> route : routes) {
      isKept |= route.tidy(isIdle);
    }
    return isKept;
  }

  void close() {
    routes.forEach(PeerRoute::close);
  }
}
