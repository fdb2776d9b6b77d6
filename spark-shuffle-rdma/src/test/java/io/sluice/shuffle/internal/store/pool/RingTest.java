package io.sluice.shuffle.internal.store.pool;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.internal.ffi.Memory;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingTest {
  private record Written(long position, int length, byte mark) {}

  private static long tail(Pool pool) {
    return GuardWord.decode(pool.segment().getLong(Pool.TAIL_OFFSET), pool.nonce())
        * Ring.TAIL_UNIT;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void whateverLiesAtOrAboveTheTailIsIntact(int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    int capacity = Ring.TAIL_UNIT * (2 + random.nextInt(30));
    try (Pool pool = new Pool(capacity)) {
      Deque<Written> live = new ArrayDeque<>();
      for (int i = 0; i < 500; i++) {
        int length = 1 + random.nextInt(random.nextBoolean() ? 300 : capacity / 2);
        try (Ring.Reservation space = pool.ring().reserve(length)) {
          space.memory().fill((byte) i);
          live.add(new Written(space.position(), length, (byte) i));
        }
        live.removeIf(written -> written.position < tail(pool));
        assertEquals((byte) i, live.getLast().mark);
        for (Written written : live) {
          byte[] expected = new byte[written.length];
          Arrays.fill(expected, written.mark);
          Memory actual = pool.segment().asSlice(pool.offsetOf(written.position), written.length);
          assertArrayEquals(expected, actual.toArray());
        }
      }
      assertTrue(tail(pool) > 10L * capacity);
    }
  }

  @Test
  void anOutputAboveHalfTheRingIsLeftOut() throws IOException {
    try (Pool pool = new Pool(65536);
        Pool none = new Pool(0)) {
      assertNull(pool.ring().reserve(32769));
      assertNotNull(pool.ring().reserve(32768));
      assertNull(none.ring().reserve(1));
    }
  }

  @Test
  void aWriteInProgressIsNotLapped() throws IOException {
    try (Pool pool = new Pool(65536)) {
      Ring.Reservation slow = pool.ring().reserve(30_000);
      pool.ring().reserve(30_000).close();
      assertNull(pool.ring().reserve(30_000));
      assertEquals(0, tail(pool));

      slow.close();
      assertEquals(65536, pool.ring().reserve(30_000).position());
    }
  }
}
