package io.sluice.internal.util;

import java.util.List;
import java.util.Locale;

/** Sizes for people to read. */
public final class Sizes {
  private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Sizes() {}

  public static String format(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * power)), UNITS.get(power - 1));
  }
}
