package io.sluice.shuffle.internal.serve;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.Pin;
import io.sluice.internal.util.FileReads;
import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.OutputPart;
import io.sluice.shuffle.internal.protocol.Placement;
import io.sluice.shuffle.internal.protocol.Placements;
import io.sluice.shuffle.internal.protocol.Unreadable;
import io.sluice.shuffle.internal.store.Gatherer;
import io.sluice.shuffle.internal.store.OutputFiles;
import io.sluice.shuffle.internal.store.pool.Pool;
import io.sluice.shuffle.internal.store.pool.Ring;
import io.sluice.shuffle.internal.store.pool.StagingSlots;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills an executor's pool from its files: the ring with whole outputs, and slots with batches. */
public final class PoolPublisher {
  private static final Logger LOG = LoggerFactory.getLogger(PoolPublisher.class);
  private static final long LARGEST_BUFFER = 1 << 30;

  /** A lease is short beside the timeout, so that dead readers cannot make live ones time out. */
  private static final int LEASES_PER_TIMEOUT = 6;

  private final Pool pool;
  private final OutputFiles files;
  private final Gatherer gatherer;
  private final boolean withChecksums;
  private final Duration timeout;
  private final RingContents contents;

  public PoolPublisher(Pool pool, Gatherer gatherer, boolean withChecksums, Duration timeout) {
    this.pool = pool;
    this.files = gatherer.files();
    this.gatherer = gatherer;
    this.withChecksums = withChecksums;
    this.timeout = timeout;
    this.contents = new RingContents(pool.segment().byteSize() - Pool.RING_OFFSET);
  }

  /** Copies a committed output into the ring, if it can. Readers find the others in the files. */
  public void publish(int shuffleId, long mapId) {
    try (FileChannel index = FileChannel.open(files.path(shuffleId, mapId, OutputPart.INDEX));
        FileChannel data = FileChannel.open(files.path(shuffleId, mapId, OutputPart.DATA));
        FileChannel checksums =
            withChecksums
                ? FileChannel.open(files.path(shuffleId, mapId, OutputPart.CHECKSUMS))
                : null) {
      long indexBytes = index.size();
      long checksumBytes = checksums == null ? 0 : checksums.size();
      long dataBytes = data.size();
      try (Ring.Reservation space = pool.ring().reserve(indexBytes + checksumBytes + dataBytes)) {
        if (space == null) {
          return;
        }
        copy(index, space.memory().asSlice(0, indexBytes));
        if (checksums != null) {
          copy(checksums, space.memory().asSlice(indexBytes, checksumBytes));
        }
        copy(data, space.memory().asSlice(indexBytes + checksumBytes));
        long position = space.position();
        contents.add(
            shuffleId,
            mapId,
            new Placement(position, pool.offsetOf(position), indexBytes, checksumBytes, dataBytes));
      }
    } catch (IOException e) {
      LOG.debug("Output {} of shuffle {} stays out of the pool", mapId, shuffleId, e);
    }
  }

  @SuppressWarnings("try")
  private static void copy(FileChannel file, Memory into) throws IOException {
    for (long done = 0; done < into.byteSize(); done += LARGEST_BUFFER) {
      long length = Math.min(LARGEST_BUFFER, into.byteSize() - done);
      try (Pin pin = into.pin()) {
        FileReads.readFully(file, done, into.asSlice(done, length).asByteBuffer());
      }
    }
  }

  public void forget(int shuffleId) {
    contents.forget(shuffleId);
  }

  Placements locate(int shuffleId) {
    return contents.of(shuffleId);
  }

  /** Copies a measured batch into a slot, and lends that out. */
  @SuppressWarnings("try")
  StagingSlots.Lease stage(BlockBatch batch, long deadlineNanos)
      throws Unreadable, InterruptedException {
    StagingSlots.Lease lease = pool.slots().acquire(deadlineNanos);
    if (lease == null) {
      throw new Unreadable(Unreadable.Reason.BUSY, "it had no staging slot free in time");
    }
    try (Pin pin = pool.segment().pin()) {
      gatherer.copy(batch, pool.slots().memory(lease).asByteBuffer());
      pool.slots().lend(lease, timeout.dividedBy(LEASES_PER_TIMEOUT));
      return lease;
    } catch (Unreadable | RuntimeException e) {
      pool.slots().abandon(lease);
      throw e;
    }
  }

  void release(StagingSlots.Lease lease) {
    pool.slots().release(lease);
  }
}
