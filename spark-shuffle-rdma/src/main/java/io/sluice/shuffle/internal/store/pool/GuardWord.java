package io.sluice.shuffle.internal.store.pool;

import io.sluice.internal.ffi.Memory;
import java.lang.invoke.VarHandle;

/**
 * The 8-byte word by which a reader learns whether the bytes that it fetched were overwritten. It
 * holds a 40-bit value and 24 check bits made from the value and the pool's nonce, so that a torn
 * read, or a word from another pool, shows. One word, because two could not be stored at once.
 */
public final class GuardWord {
  /** What {@link #decode} returns for a word that fails its check. */
  public static final long INVALID = -1;

  static final long MAX_VALUE = (1L << 40) - 1;

  private static final int CHECK_BITS = 24;

  private GuardWord() {}

  public static long decode(long word, long nonce) {
    long value = word >>> CHECK_BITS;
    return encode(value, nonce) == word ? value : INVALID;
  }

  static long encode(long value, long nonce) {
    long mixed = (value ^ nonce) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
    return value << CHECK_BITS | mixed >>> (Long.SIZE - CHECK_BITS);
  }

  /** Stores the word, and keeps the overwrite that it announces from becoming visible first. */
  static void announce(Memory word, long value, long nonce) {
    word.setLongVolatile(0, encode(value, nonce));
    VarHandle.fullFence();
  }
}
