package io.sluice.benchmarks.spark;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The three sides of a comparison. */
public enum Arm {
  STOCK,
  /** Stock Spark with an expert's settings; docs/performance.md says what else was tried. */
  TUNED,
  SLUICE;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
