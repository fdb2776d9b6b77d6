package io.sluice.shuffle.internal.store.pool;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.SharedMemory;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** An executor's readable memory: a page of guard words, the staging slots, then the ring. */
public final class Pool implements AutoCloseable {
  public static final long TAIL_OFFSET = 0;

  private static final int GUARD_PAGE = 4096;
  private static final int CACHE_LINE = 64;
  private static final long POPULATE_STEP = 4L << 20;

  /** Where the ring starts, and so what a pool takes beyond its ring. */
  public static final long RING_OFFSET = slotOffset(StagingSlots.COUNT);

  private final long nonce = new SecureRandom().nextLong();
  private final SharedMemory memory;
  private final Ring ring;
  private final StagingSlots slots;
  private final long ringBytes;
  private volatile boolean closed;

  /** Creates a pool whose ring has {@code size} bytes, rounded up to whole pages. */
  public Pool(long size) throws IOException {
    ringBytes = Ring.roundUp(size, Ring.TAIL_UNIT);
    memory = SharedMemory.create(name(), RING_OFFSET + ringBytes);
    ring = new Ring(segment().asSlice(RING_OFFSET), segment().asSlice(TAIL_OFFSET), nonce);
    slots = new StagingSlots(segment(), nonce);
  }

  public static long slotOffset(int slot) {
    return GUARD_PAGE + (long) slot * StagingSlots.SLOT_BYTES;
  }

  public static long slotGuardOffset(int slot) {
    return (slot + 1L) * CACHE_LINE;
  }

  /** Where a position of the ring lies in the pool. */
  public long offsetOf(long position) {
    return RING_OFFSET + position % ringBytes;
  }

  /** The memfd's name, which no other pool has. */
  public String name() {
    return "sluice-pool-" + HexFormat.of().toHexDigits(nonce);
  }

  public long nonce() {
    return nonce;
  }

  public int descriptor() {
    return memory.descriptor();
  }

  public Memory segment() {
    return memory.segment();
  }

  public Ring ring() {
    return ring;
  }

  public StagingSlots slots() {
    return slots;
  }

  /** Faults the ring in, at a second or so per GiB, so that map tasks need not. Ends on close. */
  public void populate() {
    long size = RING_OFFSET + ringBytes;
    for (long offset = 0; offset < size; offset += POPULATE_STEP) {
      synchronized (this) {
        if (closed || !memory.populate(offset, Math.min(POPULATE_STEP, size - offset))) {
          return;
        }
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    synchronized (this) {
      memory.close();
    }
  }
}
