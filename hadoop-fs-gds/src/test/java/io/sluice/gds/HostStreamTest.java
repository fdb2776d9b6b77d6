package io.sluice.gds;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostStreamTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void anyMixOfReadsGivesTheFilesBytes(long seed) throws Exception {
    byte[] content = Fixtures.noise(1_500_007, seed);
    SplittableRandom random = new SplittableRandom(seed);
    FileSystem fs = Fixtures.fileSystem();
    var file = Fixtures.gds(directory.resolve("a"));
    fs.setWriteChecksum(seed % 2 == 0);
    try (var out = fs.create(file)) {
      out.write(content);
    }
    try (fs;
        FSDataInputStream in = fs.open(file)) {
      int position = 0;
      for (int step = 0; step < 2000; step++) {
        int length = 1 + random.nextInt(1 << random.nextInt(20));
        int available = Math.min(length, content.length - position);
        ByteBuffer target =
            (random.nextInt(9) == 0
                    ? ByteBuffer.allocateDirect(length + 3)
                    : ByteBuffer.allocate(length + 3))
                .position(3);
        switch (random.nextInt(6)) {
          case 0 -> {
            position =
                random.nextBoolean()
                    ? random.nextInt(content.length + 1)
                    : Math.max(0, position - length % 100);
            in.seek(position);
          }
          case 1 -> assertEquals(available == 0 ? -1 : content[position++] & 0xff, in.read());
          case 2 -> {
            assertEquals(available, in.skip(length));
            position += available;
          }
          case 3 -> {
            assertEquals(available == 0 ? -1 : available, in.read(position, target));
            assertEquals(ByteBuffer.wrap(content, position, available), target.flip().position(3));
          }
          default -> {
            boolean byArray = target.hasArray() && random.nextBoolean();
            assertEquals(
                available == 0 ? -1 : available,
                byArray ? in.read(target.array(), 3, length) : in.read(target));
            assertEquals(ByteBuffer.wrap(content, position, available), target.slice(3, available));
            position += available;
          }
        }
        assertEquals(position, in.getPos());
      }
    }
  }

  @Test
  void closingAStreamUnderItsReadersFailsThemAndNothingWorse() throws Exception {
    Path file = Files.write(directory.resolve("closing"), new byte[4 << 20]);
    FSDataInputStream in = Fixtures.fileSystem().open(Fixtures.gds(file));
    CountDownLatch reading = new CountDownLatch(30);
    Callable<Object> reader =
        () ->
            assertThrows(
                IOException.class,
                () -> {
                  for (ByteBuffer into = ByteBuffer.allocateDirect(4 << 20);
                      ;
                      reading.countDown()) {
                    in.readFully(0, into.clear());
                  }
                });
    Callable<Object> closer =
        () -> {
          reading.await();
          in.close();
          return in;
        };
    Fixtures.race(List.of(reader, reader, reader, closer));
  }

  @Test
  void largeVectoredReadsCountOnTheCallersThread() throws Exception {
    byte[] content = Fixtures.noise(4 << 20, 5);
    List<FileRange> ranges =
        List.of(
            FileRange.createFileRange(3_000_000, 700_001), FileRange.createFileRange(5, 1 << 20));
    try (FileSystem fs = Fixtures.fileSystem();
        FSDataInputStream in =
            fs.open(Fixtures.gds(Files.write(directory.resolve("a"), content)))) {
      long before = bytesOfThisThread();
      in.readVectored(ranges, ByteBuffer::allocate);
      for (FileRange range : ranges) {
        assertEquals(
            ByteBuffer.wrap(content, (int) range.getOffset(), range.getLength()),
            range.getData().get());
      }
      assertEquals(700_001 + (1 << 20), bytesOfThisThread() - before);
    }
  }

  @SuppressWarnings("deprecation") // It is what Spark calls.
  private static long bytesOfThisThread() {
    return FileSystem.getStatistics("gds", GdsFileSystem.class)
        .getThreadStatistics()
        .getBytesRead();
  }
}
