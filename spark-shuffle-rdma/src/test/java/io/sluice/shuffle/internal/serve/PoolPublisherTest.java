package io.sluice.shuffle.internal.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.shuffle.internal.store.FileCache;
import io.sluice.shuffle.internal.store.Gatherer;
import io.sluice.shuffle.internal.store.pool.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoolPublisherTest {
  @Test
  void itListsWhatIsInTheRingAndForgetsWhatWasLapped(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("INDEX"), new byte[16]);
    Files.write(folder.resolve("DATA"), new byte[4096 - 16]);
    try (Pool pool = new Pool(16 * 4096);
        FileCache cache = new FileCache()) {
      Gatherer files = new Gatherer((shuffle, map, part) -> folder.resolve(part.name()), cache);
      PoolPublisher publisher = new PoolPublisher(pool, files, false, Duration.ofMinutes(1));
      for (int map = 0; map < 1000; map++) {
        publisher.publish(map / 500, map);
      }
      assertEquals(Set.of(), publisher.locate(0).byMapId().keySet());
      Set<Long> listed = publisher.locate(1).byMapId().keySet();
      assertTrue(listed.size() <= 17 && LongStream.range(984, 1000).allMatch(listed::contains));
      assertEquals(499, publisher.locate(0).lastOverwritten());
    }
  }
}
