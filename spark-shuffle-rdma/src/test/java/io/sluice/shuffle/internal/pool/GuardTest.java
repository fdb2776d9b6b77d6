package io.sluice.shuffle.internal.pool;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GuardTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aWordDecodesWithItsNonceAlone() {
    for (int i = 0; i < 10_000; i++) {
      long value = i < 2 ? i * Guard.MAX_VALUE : random.nextLong(Guard.MAX_VALUE);
      long nonce = random.nextLong();
      assertEquals(value, Guard.decode(Guard.encode(value, nonce), nonce));
      assertEquals(Guard.INVALID, Guard.decode(Guard.encode(value, nonce), random.nextLong()));
    }
  }

  @Test
  void aTornWordShows() {
    for (int i = 0; i < 10_000; i++) {
      long nonce = random.nextLong();
      long value = random.nextLong(1 << 20);
      long before = Guard.encode(value, nonce);
      long after = Guard.encode(value + 1 + random.nextInt(1000), nonce);
      for (int bytes = 1; bytes < Long.BYTES; bytes++) {
        long low = (1L << (bytes * Byte.SIZE)) - 1;
        long torn = (before & low) | (after & ~low);
        assertTrue(torn == before || torn == after || Guard.decode(torn, nonce) == Guard.INVALID);
      }
    }
  }
}
