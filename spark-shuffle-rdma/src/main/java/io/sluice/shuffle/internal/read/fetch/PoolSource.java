package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.net.rdma.ReadBuffer;
import io.sluice.shuffle.internal.net.rdma.ReadList;
import io.sluice.shuffle.internal.net.tcp.BlockClient;
import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.ByteCounter;
import io.sluice.shuffle.internal.protocol.OutputPart;
import io.sluice.shuffle.internal.protocol.Placement;
import io.sluice.shuffle.internal.protocol.SpareArrays;
import io.sluice.shuffle.internal.protocol.Unreadable;
import io.sluice.shuffle.internal.store.Gatherer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a peer's pool one-sidedly: from its ring, or else through a staging slot. On the same host
 * it reads the files themselves in place of staging.
 */
record PoolSource(
    PeerRoute<BlockClient> control,
    PeerRoute<PeerPool> route,
    Locations locations,
    ByteCounter path,
    SpareArrays spares)
    implements BlockSource {
  private static final int STAGING_ATTEMPTS = 3;

  @Override
  public BlockBatch fetch(BlockRequest request) throws Unreadable {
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
  private BlockBatch fetch(PeerPool pool, BlockRequest request) throws IOException {
    MapOutput[] outputs =
        locations.find(request, () -> control.use(owner -> owner.locate(request.shuffle().id())));
    while (true) {
      ByteCounter state = stateOf(pool, request, outputs, 0);
      int count = 1;
      while (count < outputs.length && stateOf(pool, request, outputs, count) == state) {
        count++;
      }
      BlockRequest alike = request.first(count);
      if (state != ByteCounter.HIT) {
        Gatherer files = pool.files();
        return files != null
            ? files.gather(alike, spares, path, state, ByteCounter.FROM_FILES)
            : staged(pool, alike, state);
      }
      BlockBatch batch = fromRing(pool, alike, outputs);
      if (batch != null) {
        return batch;
      }
    }
  }

  private static ByteCounter stateOf(
      PeerPool pool, BlockRequest request, MapOutput[] outputs, int block) {
    Placement placement = outputs[block].placement();
    if (request.partition(block) >= placement.partitions(request.shuffle().withChecksums())) {
      return ByteCounter.LEFT_OUT;
    }
    return pool.holds(placement) ? ByteCounter.HIT : ByteCounter.OVERWRITTEN;
  }

  /** Null if the ring lapped one of the outputs, which the pool then knows. */
  @Nullable BlockBatch fromRing(PeerPool pool, BlockRequest request, MapOutput[] outputs)
      throws IOException {
    try (ReadBuffer buffer = pool.acquireBuffer()) {
      BlockBatch batch = new RingIndex(pool, request, outputs, buffer).measure();
      if (batch == null) {
        return null;
      }
      ReadList reads = buffer.newRanges();
      for (int i = 0, at = 0; i < batch.count(); at += batch.sizeOf(i++)) {
        reads.add(
            outputs[i].placement().offsetOf(OutputPart.DATA) + batch.startOf(i),
            at,
            batch.sizeOf(i));
      }
      pool.readRing(reads, buffer);
      for (int i = 0; i < batch.count(); i++) {
        if (!pool.holds(outputs[i].placement())) {
          return null;
        }
      }
      return batch.filled(onHeap(batch, buffer), path, ByteCounter.HIT);
    }
  }

  /** No buffer is held while the owner gathers, so a stopped owner holds none. */
  private BlockBatch staged(PeerPool pool, BlockRequest request, ByteCounter state)
      throws IOException {
    for (int attempt = 0; attempt < STAGING_ATTEMPTS; attempt++) {
      BlockClient.Staged staged = control.use(owner -> owner.stage(request));
      BlockBatch batch = staged.batch();
      try (ReadBuffer buffer = pool.acquireBuffer()) {
        if (pool.readSlot(staged.lease(), batch.size(), buffer)) {
          return batch.filled(onHeap(batch, buffer), path, state, ByteCounter.STAGED);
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
  private byte[] onHeap(BlockBatch batch, ReadBuffer buffer) {
    byte[] bytes = spares.take(batch.size());
    buffer.memory().get(0, bytes, 0, batch.size());
    return bytes;
  }
}
