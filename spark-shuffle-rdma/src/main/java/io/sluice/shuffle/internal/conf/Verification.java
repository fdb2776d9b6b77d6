package io.sluice.shuffle.internal.conf;

/** Which blocks a reader compares with the checksums that Spark stores beside a map output. */
public enum Verification {
  /** The codec has checksums of its own, or the application stores none. */
  NONE,
  /** Those that have one. Spark does not migrate checksums with an output. */
  WHERE_STORED,
  /** A block that has none is left to Spark's fetcher. */
  ALL
}
