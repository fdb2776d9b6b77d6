package io.sluice.shuffle.internal.entry;

import io.sluice.shuffle.SluiceMetrics;

/** The driver's sums of what the executors have counted. */
public interface Totals {
  /** Adds them to Spark's metrics system, which needs the application's id. */
  void register();

  /** The totals, and what has changed since the last call. */
  SluiceMetrics takeNews();

  /** Counts the reports that are still on their way, and logs the closing line. */
  void close();
}
