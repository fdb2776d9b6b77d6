package io.sluice.shuffle.internal.store.pool;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GuardWordTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aWordDecodesWithItsNonceAlone() {
    for (int i = 0; i < 10_000; i++) {
      long value = i < 2 ? i * GuardWord.MAX_VALUE : random.nextLong(GuardWord.MAX_VALUE);
      long nonce = random.nextLong();
      assertEquals(value, GuardWord.decode(GuardWord.encode(value, nonce), nonce));
      assertEquals(
          GuardWord.INVALID, GuardWord.decode(GuardWord.encode(value, nonce), random.nextLong()));
    }
  }

  @Test
  void aTornWordShows() {
    for (int i = 0; i < 10_000; i++) {
      long nonce = random.nextLong();
      long value = random.nextLong(1 << 20);
      long before = GuardWord.encode(value, nonce);
      long after = GuardWord.encode(value + 1 + random.nextInt(1000), nonce);
      for (int bytes = 1; bytes < Long.BYTES; bytes++) {
        long low = (1L << (bytes * Byte.SIZE)) - 1;
        long torn = (before & low) | (after & ~low);
        assertTrue(
            torn == before || torn == after || GuardWord.decode(torn, nonce) == GuardWord.INVALID);
      }
    }
  }
}
