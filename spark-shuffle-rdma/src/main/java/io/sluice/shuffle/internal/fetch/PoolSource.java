package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Request;
import io.sluice.shuffle.internal.blocks.Spares;
import io.sluice.shuffle.internal.blocks.Traffic;
import io.sluice.shuffle.internal.blocks.Unreadable;
import io.sluice.shuffle.internal.owner.Gatherer;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.Placement;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.transport.ReadBuffer;
import io.sluice.shuffle.internal.transport.ReadList;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a peer's pool one-sidedly: from its ring, or else through a staging slot. On the same host
 * it reads the files themselves in place of staging.
 */
record PoolSource(
    Route<RemoteOwner> control,
    Route<PeerPool> route,
    Locations locations,
    Traffic.Counter path,
    Spares spares)
    implements BlockSource {
  private static final int STAGING_ATTEMPTS = 3;

  @Override
  public Batch fetch(Request request) throws Unreadable {
    if (!route.isUp()) {
      var unused = control.await(); // Or its silence would be held against this transport.
    }
    return route.use(pool -> fetch(pool, request));
  }

  @Override
  public @Nullable Unreadable obstacle() {
    Unreadable silence = route.isUp() ? null : control.obstacle();
    return silence != null ? silence : route.obstacle();
  }

  /** Takes as many of the first blocks as come the same way. */
  private Batch fetch(PeerPool pool, Request request) throws IOException {
    MapOutput[] outputs =
        locations.find(request, () -> control.use(owner -> owner.locate(request.shuffle().id())));
    while (true) {
      Traffic.Counter state = stateOf(pool, request, outputs, 0);
      int count = 1;
      while (count < outputs.length && stateOf(pool, request, outputs, count) == state) {
        count++;
      }
      Request alike = request.first(count);
      if (state != Traffic.Counter.HIT) {
        Gatherer files = pool.files();
        return files != null
            ? files.gather(alike, spares, path, state, Traffic.Counter.FROM_FILES)
            : staged(pool, alike, state);
      }
      Batch batch = fromRing(pool, alike, outputs);
      if (batch != null) {
        return batch;
      }
    }
  }

  private static Traffic.Counter stateOf(
      PeerPool pool, Request request, MapOutput[] outputs, int block) {
    Placement placement = outputs[block].placement();
    if (request.partition(block) >= placement.partitions(request.shuffle().withChecksums())) {
      return Traffic.Counter.LEFT_OUT;
    }
    return pool.holds(placement) ? Traffic.Counter.HIT : Traffic.Counter.OVERWRITTEN;
  }

  /** Null if the ring lapped one of the outputs, which the pool then knows. */
  @Nullable Batch fromRing(PeerPool pool, Request request, MapOutput[] outputs) throws IOException {
    try (ReadBuffer buffer = pool.acquireBuffer()) {
      Batch batch = new RingIndex(pool, request, outputs, buffer).measure();
      if (batch == null) {
        return null;
      }
      ReadList reads = buffer.newRanges();
      for (int i = 0, at = 0; i < batch.count(); at += batch.sizeOf(i++)) {
        reads.add(
            outputs[i].placement().offsetOf(Part.DATA) + batch.startOf(i), at, batch.sizeOf(i));
      }
      pool.readRing(reads, buffer);
      for (int i = 0; i < batch.count(); i++) {
        if (!pool.holds(outputs[i].placement())) {
          return null;
        }
      }
      return batch.filled(onHeap(batch, buffer), path, Traffic.Counter.HIT);
    }
  }

  /** No buffer is held while the owner gathers, so a stopped owner holds none. */
  private Batch staged(PeerPool pool, Request request, Traffic.Counter state) throws IOException {
    for (int attempt = 0; attempt < STAGING_ATTEMPTS; attempt++) {
      RemoteOwner.Staged staged = control.use(owner -> owner.stage(request));
      Batch batch = staged.batch();
      try (ReadBuffer buffer = pool.acquireBuffer()) {
        if (pool.readSlot(staged.lease(), batch.size(), buffer)) {
          return batch.filled(onHeap(batch, buffer), path, state, Traffic.Counter.STAGED);
        }
      } finally {
        control.ifUp(owner -> owner.release(staged.lease()));
      }
    }
    throw new Unreadable(
        Unreadable.Reason.BUSY,
        STAGING_ATTEMPTS + " staging slots in a row expired while being read");
  }

  /** The copy is what lets a task stop pulling records without holding a registered buffer. */
  private byte[] onHeap(Batch batch, ReadBuffer buffer) {
    byte[] bytes = spares.take(batch.size());
    buffer.memory().get(0, bytes, 0, batch.size());
    return bytes;
  }
}
