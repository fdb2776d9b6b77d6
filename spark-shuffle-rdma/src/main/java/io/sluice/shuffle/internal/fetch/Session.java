package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.FileRanges;
import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.Owner;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.pool.Guard;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.pool.Ring;
import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.ReadBuffer;
import io.sluice.shuffle.internal.transport.ReadList;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A working link to one owner, and the protocol that gets verified bytes over it. */
final class Session implements AutoCloseable {
  /** A guard word is torn only if it is read during its store, so a second read succeeds. */
  private static final int GUARD_READS = 4;

  private static final int STAGING_ATTEMPTS = 3;

  private final Owner owner;
  private final Link link;
  private final long nonce;
  private final @Nullable OutputFiles files;
  private final Traffic.Counter path;
  private final Traffic traffic;
  private final AtomicLong knownTail = new AtomicLong();

  /**
   * Starts a session, which takes over the link.
   *
   * @param files the owner's files, if this executor can open them itself
   */
  Session(
      Owner owner,
      Link link,
      long nonce,
      @Nullable OutputFiles files,
      Traffic.Counter path,
      Traffic traffic) {
    this.owner = owner;
    this.link = link;
    this.nonce = nonce;
    this.files = files;
    this.path = path;
    this.traffic = traffic;
  }

  Owner owner() {
    return owner;
  }

  /**
   * Fills the buffer with the pieces, back to back.
   *
   * @throws IOException that is not {@link Unreadable}, if the link has failed
   */
  void gather(Pieces pieces, ReadBuffer buffer) throws IOException {
    long start = System.nanoTime();
    long tail = readFromRing(pieces, buffer);
    FileRanges ranges = pieces.ranges();
    int missed = 0;
    int overwritten = 0;
    for (int i = 0; i < ranges.size(); i++) {
      if (!pieces.inRing(i, tail)) {
        missed += ranges.length(i);
        overwritten += pieces.wasPublished(i) ? ranges.length(i) : 0;
      }
    }
    if (missed > 0 && files != null) {
      readFromFiles(files, pieces, tail, buffer);
    } else if (missed > 0) {
      readStaged(pieces, tail, buffer);
    }
    if (ranges.part() == Part.DATA) {
      traffic.add(path, ranges.bytes());
      traffic.addBlocks(path, pieces.blocks());
      traffic.addRead(path, System.nanoTime() - start);
      traffic.add(Traffic.Counter.HIT, ranges.bytes() - missed);
      traffic.add(Traffic.Counter.OVERWRITTEN, overwritten);
      traffic.add(Traffic.Counter.LEFT_OUT, missed - overwritten);
      traffic.add(files != null ? Traffic.Counter.FROM_FILES : Traffic.Counter.STAGED, missed);
    }
  }

  /** Reads whatever may be in the ring, and returns the tail that says which of it is good. */
  private long readFromRing(Pieces pieces, ReadBuffer buffer) throws IOException {
    long tailBefore = knownTail.get();
    FileRanges ranges = pieces.ranges();
    ReadList reads = buffer.newRanges();
    for (int i = 0, at = 0; i < ranges.size(); at += ranges.length(i++)) {
      if (pieces.inRing(i, tailBefore)) {
        reads.add(pieces.poolOffset(i), at, ranges.length(i));
      }
    }
    if (reads.size() == 0) {
      return tailBefore;
    }
    link.read(reads, buffer);
    long tail = Math.max(tailBefore, readGuard(Pool.TAIL_OFFSET, buffer) * Ring.TAIL_UNIT);
    knownTail.accumulateAndGet(tail, Math::max);
    return tail;
  }

  private static void readFromFiles(OutputFiles files, Pieces pieces, long tail, ReadBuffer buffer)
      throws Unreadable {
    FileRanges ranges = pieces.ranges();
    for (int i = 0, at = 0; i < ranges.size(); at += ranges.length(i++)) {
      if (!pieces.inRing(i, tail)) {
        ByteBuffer into = buffer.window(at, ranges.length(i));
        files.read(ranges.shuffleId(), ranges.mapId(i), ranges.part(), ranges.offset(i), into);
      }
    }
  }

  private void readStaged(Pieces pieces, long tail, ReadBuffer buffer) throws IOException {
    FileRanges ranges = pieces.ranges();
    FileRanges missed = new FileRanges(ranges.shuffleId(), ranges.part(), ranges.size());
    for (int i = 0; i < ranges.size(); i++) {
      if (!pieces.inRing(i, tail)) {
        int unused = missed.add(ranges.mapId(i), ranges.offset(i), ranges.length(i));
      }
    }
    for (int attempt = 0; attempt < STAGING_ATTEMPTS; attempt++) {
      StagingSlots.Lease lease = owner.stage(missed);
      try {
        ReadList reads = buffer.newRanges();
        long from = Pool.slotOffset(lease.slot());
        for (int i = 0, at = 0; i < ranges.size(); at += ranges.length(i++)) {
          if (!pieces.inRing(i, tail)) {
            reads.add(from, at, ranges.length(i));
            from += ranges.length(i);
          }
        }
        link.read(reads, buffer);
        if (readGuard(Pool.slotGuardOffset(lease.slot()), buffer) == lease.generation()) {
          return;
        }
      } finally {
        owner.release(lease);
      }
    }
    throw new Unreadable(
        Unreadable.Reason.BUSY,
        STAGING_ATTEMPTS + " staging slots in a row expired while being read");
  }

  /**
   * Reads a guard word, strictly after the data that it vouches for. That is a separate read,
   * because a READ with {@code IBV_SEND_FENCE} never completes on siw.
   */
  private long readGuard(long poolOffset, ReadBuffer buffer) throws IOException {
    VarHandle.acquireFence();
    ReadList word = buffer.newRanges();
    word.add(poolOffset, ReadBuffer.DATA_BYTES, Long.BYTES);
    for (int attempt = 0; attempt < GUARD_READS; attempt++) {
      link.read(word, buffer);
      long value = Guard.decode(buffer.memory().getLong(ReadBuffer.DATA_BYTES), nonce);
      if (value != Guard.INVALID) {
        return value;
      }
    }
    throw new IOException("the memory that was read is not its pool");
  }

  boolean isOpen() {
    return link.isOpen();
  }

  @Override
  public void close() {
    link.close();
  }
}
