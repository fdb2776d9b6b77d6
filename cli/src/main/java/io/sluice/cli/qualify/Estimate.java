package io.sluice.cli.qualify;

import io.sluice.cli.logs.Work;

/**
 * What Sluice would save of stock Spark's task time. docs/tuning.md gives the fit, and its error.
 */
final class Estimate {
  // Stock Spark's CPU time that no metric shows. Records and bytes count on both sides.
  private static final double MILLIS_PER_BLOCK = 0.12;
  private static final double MILLIS_PER_RECORD = 0.0004;
  private static final double MILLIS_PER_BYTE = 0.000002;

  private static final double SAVED_OF_MEASURED = 0.8;
  private static final double SAVED_OF_UNSEEN = 0.5;

  private Estimate() {}

  /** The work for blocks and records, which Spark counts as computing. */
  static double unseenMillis(Work stage) {
    return Math.min(
        stage.taskMillis() - stage.writeMillis() - stage.waitMillis(),
        stage.blocks() * MILLIS_PER_BLOCK
            + stage.records() * MILLIS_PER_RECORD
            + (stage.bytesRead() + stage.bytesWritten()) * MILLIS_PER_BYTE);
  }

  static double saved(double measured, double unseen) {
    return SAVED_OF_MEASURED * measured + SAVED_OF_UNSEEN * unseen;
  }
}
