package io.sluice.internal.util;

/** What {@code Math} lacks in Java 17. */
public final class Numbers {
  private Numbers() {}

  public static int clamp(long value, int least, int most) {
    return (int) Math.min(most, Math.max(value, least));
  }

  public static long clamp(long value, long least, long most) {
    return Math.min(most, Math.max(value, least));
  }

  public static int ceilDiv(int dividend, int divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }

  public static long ceilDiv(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
