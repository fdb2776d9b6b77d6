package io.sluice.shuffle.internal.owner;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.Pin;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.pool.Ring;
import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.util.FileReads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This executor's map outputs: publishes them to the ring, and stages them from their files. */
public final class LocalOwner implements Owner {
  private static final Logger LOG = LoggerFactory.getLogger(LocalOwner.class);
  private static final long LARGEST_BUFFER = 1 << 30;

  /** A lease is short beside the timeout, so that dead readers cannot make live ones time out. */
  private static final int LEASES_PER_TIMEOUT = 6;

  private final Pool pool;
  private final OutputFiles files;
  private final Supplier<Card> card;
  private final boolean withChecksums;
  private final Duration timeout;
  private final Map<Integer, Map<Long, Placement>> placements = new ConcurrentHashMap<>();

  /** Starts an owner. It asks for its card anew for each reader, since an address can change. */
  public LocalOwner(
      Pool pool, OutputFiles files, Supplier<Card> card, boolean withChecksums, Duration timeout) {
    this.pool = pool;
    this.files = files;
    this.card = card;
    this.withChecksums = withChecksums;
    this.timeout = timeout;
  }

  /** Copies a committed output into the ring, if it can. Readers find the others in the files. */
  public void publish(int shuffleId, long mapId) {
    try (FileChannel index = FileChannel.open(files.path(shuffleId, mapId, Part.INDEX));
        FileChannel data = FileChannel.open(files.path(shuffleId, mapId, Part.DATA));
        FileChannel checksums =
            withChecksums ? FileChannel.open(files.path(shuffleId, mapId, Part.CHECKSUMS)) : null) {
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
        placements
            .computeIfAbsent(shuffleId, unused -> new ConcurrentHashMap<>())
            .put(
                mapId,
                new Placement(
                    position, pool.offsetOf(position), indexBytes, checksumBytes, dataBytes));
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
    placements.remove(shuffleId);
  }

  @Override
  public Card card() {
    return card.get();
  }

  @Override
  public Map<Long, Placement> locate(int shuffleId) {
    return new HashMap<>(placements.getOrDefault(shuffleId, Map.of()));
  }

  @Override
  public StagingSlots.Lease stage(FileRanges ranges) throws Unreadable {
    return stage(ranges, System.nanoTime());
  }

  /** Gives up half a timeout after the request arrived, so that its sender still hears why. */
  @SuppressWarnings("try")
  StagingSlots.Lease stage(FileRanges ranges, long arrivalNanos) throws Unreadable {
    StagingSlots.Lease lease = acquireSlot(arrivalNanos + timeout.toNanos() / 2);
    try (Pin pin = pool.segment().pin()) {
      ByteBuffer slot = pool.slots().memory(lease).asByteBuffer();
      for (int i = 0; i < ranges.size(); i++) {
        slot.limit(slot.position() + ranges.length(i));
        files.read(ranges.shuffleId(), ranges.mapId(i), ranges.part(), ranges.offset(i), slot);
      }
      pool.slots().lend(lease, timeout.dividedBy(LEASES_PER_TIMEOUT));
      return lease;
    } catch (Unreadable | RuntimeException e) {
      pool.slots().abandon(lease);
      throw e;
    }
  }

  private StagingSlots.Lease acquireSlot(long deadlineNanos) throws Unreadable {
    try {
      StagingSlots.Lease lease = pool.slots().acquire(deadlineNanos);
      if (lease != null) {
        return lease;
      }
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
      throw Unreadable.leaving();
    }
    throw new Unreadable(Unreadable.Reason.BUSY, "it had no staging slot free in time");
  }

  @Override
  public void release(StagingSlots.Lease lease) {
    pool.slots().release(lease);
  }
}
