package io.sluice.shuffle.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.shuffle.internal.protocol.OutputPart;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCacheTest {
  @TempDir Path directory;
  private int opened;
  private final OutputFiles files =
      (shuffle, map, part) -> {
        opened++;
        return directory.resolve("file");
      };

  @BeforeEach
  void write() throws IOException {
    Files.write(directory.resolve("file"), new byte[600]);
  }

  private int opensOfARound(FileCache cache, OutputPart part) throws IOException {
    opened = 0;
    for (int map = 0; map < 10; map++) {
      try (CachedFile file = cache.open(files, 1, map, part)) {
        file.read(0, ByteBuffer.allocate(600));
      }
    }
    return opened;
  }

  private long descriptors() throws IOException {
    try (Stream<Path> all = Files.list(Path.of("/proc/self/fd"))) {
      Path file = directory.resolve("file").toRealPath();
      return all.filter(each -> leadsTo(each, file)).count();
    }
  }

  private static boolean leadsTo(Path link, Path file) {
    try {
      return Files.readSymbolicLink(link).equals(file);
    } catch (IOException ignored) {
      return false;
    }
  }

  @Test
  void aFullCacheKeepsItsHitsAndItsBounds() throws IOException {
    try (FileCache cache = new FileCache(4, 3000)) {
      assertEquals(10, opensOfARound(cache, OutputPart.DATA));
      assertEquals(6, opensOfARound(cache, OutputPart.DATA));
      assertEquals(10, opensOfARound(cache, OutputPart.INDEX));
      assertEquals(7, opensOfARound(cache, OutputPart.INDEX));
      assertEquals(4, descriptors());
    }
    assertEquals(0, descriptors());
  }

  @Test
  void aDroppedShuffleGivesItsRoomBackOnceItsReadersAreDone() throws IOException {
    try (FileCache cache = new FileCache(4, 0)) {
      assertEquals(10, opensOfARound(cache, OutputPart.DATA));
      try (CachedFile inUse = cache.open(files, 1, 0, OutputPart.DATA)) {
        cache.forget(1);
        inUse.read(0, ByteBuffer.allocate(600));
        assertEquals(1, descriptors());
      }
      assertEquals(0, descriptors());
      assertEquals(10, opensOfARound(cache, OutputPart.DATA));
      assertEquals(6, opensOfARound(cache, OutputPart.DATA));
    }
  }
}
