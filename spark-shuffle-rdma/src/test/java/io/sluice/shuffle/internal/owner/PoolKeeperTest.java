package io.sluice.shuffle.internal.owner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.shuffle.internal.pool.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PoolKeeperTest {
  @Test
  void itListsWhatIsInTheRingAndForgetsWhatWasLapped(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("INDEX"), new byte[16]);
    Files.write(folder.resolve("DATA"), new byte[4096 - 16]);
    try (Pool pool = new Pool(16 * 4096);
        FileCache cache = new FileCache()) {
      Gatherer files = new Gatherer((shuffle, map, part) -> folder.resolve(part.name()), cache);
      PoolKeeper keeper = new PoolKeeper(pool, files, false, Duration.ofMinutes(1));
      for (int map = 0; map < 1000; map++) {
        keeper.publish(map / 500, map);
      }
      assertEquals(Set.of(), keeper.locate(0).byMapId().keySet());
      Set<Long> listed = keeper.locate(1).byMapId().keySet();
      assertTrue(listed.size() <= 17 && LongStream.range(984, 1000).allMatch(listed::contains));
      assertEquals(499, keeper.locate(0).lastOverwritten());
    }
  }
}
