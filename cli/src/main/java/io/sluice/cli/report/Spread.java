package io.sluice.cli.report;

import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;

/** The median of some measurements, and their range. */
public record Spread(double median, double least, double most) {
  public static Spread of(double... values) {
    return new Spread(
        StatUtils.percentile(values, 50), StatUtils.min(values), StatUtils.max(values));
  }

  /** This over another; the range is the widest that their ranges allow. */
  public Spread over(Spread other) {
    return new Spread(median / other.median, least / other.most, most / other.least);
  }

  public String describe(String unit) {
    String number = median >= 100 ? "%,.0f" : median >= 10 ? "%.1f" : "%.2f";
    return String.format(
        Locale.ROOT, number + "%s (" + number + " to " + number + ")", median, unit, least, most);
  }
}
