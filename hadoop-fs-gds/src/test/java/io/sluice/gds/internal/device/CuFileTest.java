package io.sluice.gds.internal.device;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.gds.Fixtures;
import io.sluice.internal.cufile.CuFile;
import io.sluice.internal.cufile.CuFileBatch;
import io.sluice.internal.cufile.CuFileException;
import io.sluice.internal.cufile.CuFileHandle;
import io.sluice.internal.cufile.CuFileStatistics;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.OpenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real libcufile, through the bindings alone. */
@Tag("device")
class CuFileTest {
  private static final byte[] CONTENT = Fixtures.noise(3_000_001, 1);

  @TempDir Path directory;

  private OpenFile open(boolean direct) throws IOException {
    Path file = Files.write(directory.resolve("a"), CONTENT);
    Gpu.needCuFile(file, direct);
    return direct ? OpenFile.direct(file) : OpenFile.cached(file);
  }

  private static void assertHolds(int offset, long length, Memory target) {
    assertArrayEquals(
        Arrays.copyOfRange(CONTENT, offset, offset + (int) length),
        target.asSlice(0, length).toArray());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void singleReadsAreExact(boolean direct) throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    try (Arena arena = new Arena();
        OpenFile file = open(direct);
        CuFileHandle handle = CuFile.open().register(file)) {
      Gpu.needCuFileForHostMemory();
      Memory buffer = arena.allocate(2 << 20, 4096);
      for (int i = 0; i < 300; i++) {
        int offset = random.nextInt(CONTENT.length);
        int length = 1 + random.nextInt(1 << random.nextInt(21));
        int skip = random.nextInt(10_000);
        long count = handle.read(offset, length, buffer.fill((byte) 0).address(), skip);
        assertEquals(Math.min(length, CONTENT.length - offset), count);
        assertHolds(offset, count, buffer.asSlice(skip));
        assertEquals(0, buffer.getByte((long) skip + length));
      }
      assertEquals(0, handle.read(4 << 20, 4096, buffer.address(), 0));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void batchesAreExact(boolean direct) throws IOException {
    assumeTrue(CuFile.open().hasBatches(), "Sluice makes no batches with this cuFile");
    SplittableRandom random = new SplittableRandom(3);
    int slot = 64 << 10;
    try (Arena arena = new Arena();
        OpenFile file = open(direct);
        CuFileHandle handle = CuFile.open().register(file);
        CuFileBatch batch = CuFile.open().newBatch(CuFileBatch.MAX_CAPACITY)) {
      Memory buffer = arena.allocate((long) slot * CuFileBatch.MAX_CAPACITY, 4096);
      for (int size : new int[] {1, 7, CuFileBatch.MAX_CAPACITY, 40}) {
        int[] offsets = random.ints(size, 0, CONTENT.length - slot).toArray();
        int[] lengths = random.ints(size, 1, slot - size).toArray();
        for (int i = 0; i < size; i++) {
          batch.add(handle, offsets[i], lengths[i], buffer.address() + (slot + 1L) * i);
        }
        batch.run();
        for (int i = 0; i < size; i++) {
          assertEquals(lengths[i], batch.count(i));
          assertHolds(offsets[i], lengths[i], buffer.asSlice((slot + 1L) * i));
        }
      }
    }
  }

  @Test
  void statisticsCountAReadIntoDeviceMemory() throws IOException {
    try (Gpu gpu = new Gpu(4096);
        OpenFile file = open(true);
        CuFileHandle handle = CuFile.open().register(file)) {
      assumeTrue(CuFile.open().hasStatistics(), "this cuFile has no statistics");
      try (CuFileStatistics statistics = CuFile.open().count()) {
        CuFileStatistics.Reads before = statistics.reads();
        assertEquals(4096, handle.read(0, 4096, gpu.address(), 0));
        CuFileStatistics.Reads after = statistics.reads();
        assertEquals(1, after.direct() + after.posix() - before.direct() - before.posix());
      }
    }
  }

  @Test
  void anErrorHasItsNameAndAClosedHandleIsNeverPassedOn() throws IOException {
    try (OpenFile file = open(false);
        OpenFile folder = OpenFile.cached(directory)) {
      Fixtures.assertSays(
          "CU_FILE_INVALID_FILE_TYPE (5018)",
          assertThrows(CuFileException.class, () -> CuFile.open().register(folder)));
      CuFileHandle handle = CuFile.open().register(file);
      handle.close();
      handle.close();
      assertThrows(IllegalStateException.class, () -> handle.read(0, 1, 0, 0));
    }
  }
}
