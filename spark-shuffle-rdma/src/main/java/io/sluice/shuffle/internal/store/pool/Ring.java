package io.sluice.shuffle.internal.store.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.util.Numbers;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Hands out space at ever-growing positions in a fixed region, so that new data overwrites the
 * oldest. The tail, the oldest position still intact, is announced before anything is overwritten.
 */
public final class Ring {
  /** The tail moves in steps of this size, which lets its 40 bits cover 4 PiB of writes. */
  public static final int TAIL_UNIT = 4096;

  private static final int ALIGNMENT = 64;

  /** Space that is being written. Until it is closed, the ring does not lap it. */
  public final class Reservation implements AutoCloseable {
    private final long position;
    private final long length;

    private Reservation(long position, long length) {
      this.position = position;
      this.length = length;
    }

    public long position() {
      return position;
    }

    public Memory memory() {
      return memory.asSlice(position % memory.byteSize(), length);
    }

    @Override
    public void close() {
      synchronized (Ring.this) {
        inProgress.remove(this);
      }
    }
  }

  private final Memory memory;
  private final Memory tailWord;
  private final long nonce;

  @GuardedBy("this")
  private final Deque<Reservation> inProgress = new ArrayDeque<>();

  @GuardedBy("this")
  private long head;

  Ring(Memory memory, Memory tailWord, long nonce) {
    this.memory = memory;
    this.tailWord = tailWord;
    this.nonce = nonce;
    GuardWord.announce(tailWord, 0, nonce);
  }

  /**
   * Reserves space without ever waiting.
   *
   * @return null if the length exceeds half the ring, or would lap a write in progress
   */
  public synchronized @Nullable Reservation reserve(long length) {
    long capacity = memory.byteSize();
    if (length <= 0 || length > capacity / 2) {
      return null;
    }
    boolean wouldWrap = head % capacity + length > capacity;
    long position = wouldWrap ? roundUp(head, capacity) : head;
    long end = roundUp(position + length, ALIGNMENT);
    long tail = roundUp(Math.max(0, end - capacity), TAIL_UNIT);
    Reservation oldest = inProgress.peekFirst();
    if ((oldest != null && oldest.position < tail) || tail / TAIL_UNIT > GuardWord.MAX_VALUE) {
      return null;
    }
    GuardWord.announce(tailWord, tail / TAIL_UNIT, nonce);
    head = end;
    Reservation reservation = new Reservation(position, length);
    inProgress.addLast(reservation);
    return reservation;
  }

  static long roundUp(long value, long unit) {
    return Numbers.ceilDiv(value, unit) * unit;
  }
}
