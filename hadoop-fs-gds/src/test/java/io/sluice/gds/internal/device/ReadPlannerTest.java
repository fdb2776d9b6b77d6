package io.sluice.gds.internal.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.gds.DeviceRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReadPlannerTest {
  private static List<List<Long>> extents(List<StorageRead> reads) {
    return reads.stream().map(read -> List.of(read.offset(), read.length())).toList();
  }

  @Test
  void nearNeighboursMergeAndLargeRangesSplit() {
    List<DeviceRange> ranges =
        List.of(
            new DeviceRange(1005, 390, 0),
            new DeviceRange(12, 3, 0),
            new DeviceRange(45, 1, 0),
            new DeviceRange(81, 1, 0));
    assertEquals(
        List.of(List.of(10L, 40L), List.of(80L, 10L), List.of(1000L, 300L), List.of(1300L, 100L)),
        extents(new ReadPlanner(10, 20, 300).plan(ranges)));
  }

  @Test
  void offsetsBeyondFourGibibytesKeepTheirBits() {
    long far = 1L << 42;
    assertEquals(
        List.of(List.of(far, 8192L)),
        extents(
            new ReadPlanner(4096, 0, 1 << 20).plan(List.of(new DeviceRange(far + 4095, 2, 0)))));
  }

  @Test
  void everyByteReachesItsOwnAddressOnce() {
    for (int seed = 0; seed < 3000; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int alignment = 1 << random.nextInt(5);
      ReadPlanner planner =
          new ReadPlanner(alignment, random.nextInt(80), (long) alignment * random.nextInt(1, 20));
      List<DeviceRange> ranges = new ArrayList<>();
      List<Long> expected =
          new ArrayList<>(); // For each address, the offset whose byte belongs there.
      for (int i = random.nextInt(12); i > 0; i--) {
        DeviceRange range =
            new DeviceRange(random.nextInt(1000), random.nextInt(150), expected.size());
        ranges.add(range);
        LongStream.range(range.offset(), range.offset() + range.length()).forEach(expected::add);
      }
      Long[] delivered = new Long[expected.size()];
      long previousEnd = 0;
      for (StorageRead read : planner.plan(ranges)) {
        String where = "seed " + seed + ": " + read;
        assertTrue(read.offset() % alignment == 0 && read.length() % alignment == 0, where);
        assertTrue(read.offset() >= previousEnd && read.length() <= planner.maxRead(), where);
        assertTrue(
            read.needed() <= read.length() && read.length() - read.needed() < alignment, where);
        previousEnd = read.offset() + read.length();
        for (DeviceRange part : read.parts()) {
          assertTrue(part.offset() >= read.offset(), where);
          for (int i = 0; i < part.length(); i++) {
            assertNull(delivered[(int) part.address() + i], where);
            delivered[(int) part.address() + i] = part.offset() + i;
          }
        }
      }
      assertEquals(expected, Arrays.asList(delivered), "seed " + seed);
    }
  }
}
