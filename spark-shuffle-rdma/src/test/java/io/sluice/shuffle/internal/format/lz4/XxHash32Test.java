package io.sluice.shuffle.internal.format.lz4;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;
import org.junit.jupiter.api.Test;

class XxHash32Test {
  @Test
  void agreesWithLz4JavaAtEveryShortLengthAndAlignment() {
    XXHash32 reference = XXHashFactory.fastestInstance().hash32();
    Random random = new Random(1);
    byte[] bytes = new byte[70_000];
    random.nextBytes(bytes);
    for (int i = 0; i < 3000; i++) {
      int length = i < 2000 ? i / 8 : random.nextInt(65_536);
      int seed = random.nextInt();
      assertEquals(
          reference.hash(bytes, i % 8, length, seed), XxHash32.of(bytes, i % 8, length, seed));
    }
  }
}
