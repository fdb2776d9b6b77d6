package io.sluice.internal.ffi;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.internal.linux.SharedMemory;
import io.sluice.internal.util.Threads;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryTest {
  @Test
  void anyStoreAroundTheStartOfAWindowLandsAsInAHeapBuffer() throws Exception {
    try (SharedMemory large = SharedMemory.create("test", 5L << 30)) {
      Memory all = large.segment();
      long boundary = 4L * AddressSpace.SPAN - AddressSpace.index(all.address());
      Memory memory = all.asSlice(boundary - 64, 128);
      ByteBuffer expected = ByteBuffer.allocate(128).order(ByteOrder.nativeOrder());
      SplittableRandom random = new SplittableRandom(1);
      for (int step = 0; step < 2000; step++) {
        int at = random.nextInt(120);
        long value = random.nextLong();
        switch (step % 4) {
          case 0 -> {
            memory.setLong(at, value);
            expected.putLong(at, value);
          }
          case 1 -> {
            memory.setInt(at, (int) value);
            expected.putInt(at, (int) value);
          }
          case 2 -> {
            memory.setShort(at, (short) value);
            expected.putShort(at, (short) value);
          }
          default -> {
            byte[] bytes = new byte[random.nextInt(128 - at)];
            random.nextBytes(bytes);
            all.copyFrom(bytes);
            memory.set(at, all, 0, bytes.length);
            expected.put(at, bytes);
          }
        }
        assertArrayEquals(expected.array(), memory.toArray());
        assertEquals(expected.getLong(at), all.getLong(boundary - 64 + at));
      }
    }
  }

  @Test
  void nothingOutsideItsBoundsIsTouched() {
    try (Arena arena = new Arena()) {
      Memory memory = arena.allocate(16, 4096);
      assertEquals(0, memory.address() % 4096);
      assertThrows(IndexOutOfBoundsException.class, () -> memory.setLong(9, 1));
      assertThrows(IndexOutOfBoundsException.class, () -> memory.getByte(-1));
      assertThrows(IndexOutOfBoundsException.class, () -> memory.asSlice(8, Long.MAX_VALUE));
      assertThrows(IndexOutOfBoundsException.class, () -> memory.copyFrom(new byte[17]));
      assertThrows(IndexOutOfBoundsException.class, () -> memory.getPointer(0).getInt(0));
      assertTrue(memory.contentEquals(arena.allocate(16)));
      assertFalse(memory.contentEquals(arena.allocate(16).fill((byte) 1)));
    }
  }

  @Test
  void theLastUseReleasesOnce() {
    AtomicInteger releases = new AtomicInteger();
    Arena arena = new Arena();
    Memory memory = arena.adopt(4096, 0, releases::incrementAndGet);
    List<Pin> pins = List.of(memory.pin(), memory.pin());
    arena.close();
    assertThrows(IllegalStateException.class, memory::pin);
    pins.get(0).close();
    assertEquals(0, releases.get());
    pins.get(1).close();
    arena.close();
    assertEquals(1, releases.get());
    assertThrows(IllegalStateException.class, () -> arena.adopt(0, 0, releases::incrementAndGet));
    assertEquals(2, releases.get());
  }

  /** Were the memory unmapped under one of them, the JVM would crash. */
  @Test
  void threadsThatUseAMappingAsItClosesGetAnException() throws Exception {
    byte[] bytes = new byte[1 << 20];
    for (int round = 0; round < 50; round++) {
      SharedMemory shared = SharedMemory.create("test", 2L * bytes.length);
      CountDownLatch busy = new CountDownLatch(3);
      List<CompletableFuture<Void>> users =
          Stream.<Consumer<Memory>>of(
                  memory -> memory.copyFrom(bytes),
                  memory -> memory.set(bytes.length, memory, 0, bytes.length),
                  memory -> memory.setLongVolatile(0, 1))
              .map(use -> repeat(() -> use.accept(shared.segment()), busy))
              .toList();
      busy.await();
      shared.close();
      for (CompletableFuture<Void> user : users) {
        assertInstanceOf(
            IllegalStateException.class,
            assertThrows(ExecutionException.class, () -> user.get(1, TimeUnit.MINUTES)).getCause());
      }
    }
  }

  private static CompletableFuture<Void> repeat(Runnable use, CountDownLatch busy) {
    return CompletableFuture.runAsync(
        () -> {
          busy.countDown();
          while (true) {
            use.run();
          }
        },
        Threads.unbounded("test"));
  }
}
