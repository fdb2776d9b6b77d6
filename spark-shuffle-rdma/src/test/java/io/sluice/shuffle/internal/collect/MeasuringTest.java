package io.sluice.shuffle.internal.collect;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.Aggregator;
import org.apache.spark.util.KnownSizeEstimation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table and its gauge, driven as a collector drives them. */
class MeasuringTest {
  private static final int KEYS = 33_000;
  private static final long MIB = 1 << 20;

  private record Link(Object value, Object next) {}

  /** Chains the values of a key, except for numbers. */
  private final HashCombiner table =
      new HashCombiner(
          1,
          KeyEquality.JAVA,
          new Aggregator<>(
              value -> value,
              (chain, value) -> value instanceof Integer ? chain : new Link(value, chain),
              Link::new),
          false);

  private final SizeTracker sizeTracker = new SizeTracker(table::estimate);
  private long records;
  private long reading;
  private long visits;

  /** So that the compiler cannot leave the allocation out. */
  volatile byte[] garbage = new byte[0];

  /** Claims a size without taking the heap for it, and counts how often it is asked. */
  private final class Claim implements KnownSizeEstimation {
    private final long bytes;

    Claim(long bytes) {
      this.bytes = bytes;
    }

    @Override
    public long estimatedSize() {
      visits++;
      return bytes;
    }
  }

  private void add(int key, Object value) {
    table.add(0, key, value);
    if (++records % Collector.CHECK_EVERY == 0) {
      reading = sizeTracker.read(records);
    }
  }

  private void addAll(int keys, IntFunction<Object> values) {
    for (int key = 0; key < keys; key++) {
      add(key, values.apply(key));
    }
  }

  private static void assertNear(long expected, long actual, long tolerance) {
    assertTrue(Math.abs(actual - expected) <= tolerance, () -> actual + " for " + expected);
  }

  private void assertEstimates(IntPredicate isLarge, int eachBytes) {
    addAll(KEYS, key -> new Claim(isLarge.test(key) ? eachBytes : 0));
    long large = IntStream.range(0, KEYS).filter(isLarge).count() * eachBytes;
    assertNear(large, sizeTracker.measure(records), large / 3);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1000, 7000, 14_000, 21_000, 28_500})
  void aRunOfLargeValuesIsSeenWhereverItLies(int first) {
    assertEstimates(key -> key >= first && key < first + 4500, 16 << 10);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 8})
  void largeValuesThatAlternateWithSmallOnesAreSeen(int period) {
    assertEstimates(key -> key % period == 1, 16 << 10);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aFewKeysThatGrowAmongManyAreSeenAsTheyGrow(int seed) {
    addAll(KEYS, key -> key);
    int[] growing = new SplittableRandom(seed).ints(5, 0, KEYS).toArray();
    for (int i = 0; i < 4000; i++) {
      add(growing[i % growing.length], new byte[16 << 10]);
      long held = i * (16L << 10);
      assertNear(held + 2 * MIB, reading, held / 5 + 4 * MIB);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 80, 400})
  void aFewHugeValuesAmongManySmallOnesAreSeen(int count) {
    int bytes = (80 << 20) / count;
    addAll(200_000, key -> key % (200_000 / count) == 77 ? new byte[bytes] : key);
    assertNear(80 * MIB + 200_000L * 56, sizeTracker.measure(records), 10 * MIB);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 10})
  void objectsThatRunsOfRecordsShareCountOnce(int objects) {
    Claim[] shared = new Claim[objects];
    Arrays.setAll(shared, unused -> new Claim(10 * MIB));
    addAll(KEYS, key -> shared[key * objects / KEYS]);
    assertNear(objects * 10L * MIB, sizeTracker.measure(records), 3 * MIB);
  }

  /** Each record leaves 8 KiB of garbage, and the table as it was. */
  private void churn(int count) {
    for (int i = 0; i < count; i++) {
      garbage = new byte[8 << 10];
      add(i % 100, 0);
    }
  }

  private void fillWithChains() {
    for (int link = 0; link < 200; link++) {
      addAll(100, key -> new Claim(16));
    }
  }

  @Test
  void combinersThatStayTheSameSizeAreSeldomMeasured() {
    fillWithChains();
    churn(100_000);
    visits = 0;
    churn(400_000);
    assertTrue(visits > 0 && visits < 400_000 * 2, visits + " visits");
  }

  @Test
  void growthAfterALongCalmIsSeenAsSoonAsSparkWouldSeeIt() {
    fillWithChains();
    churn(30_000);
    long calm = reading;
    for (long end = records + records / 10 + Collector.CHECK_EVERY; records < end; ) {
      add((int) (records % 100), new byte[4 << 10]);
    }
    assertTrue(reading > calm + MIB, reading + " after " + calm);
  }
}
