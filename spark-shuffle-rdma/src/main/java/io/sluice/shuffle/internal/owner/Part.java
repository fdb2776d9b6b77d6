package io.sluice.shuffle.internal.owner;

/** The files of a map output, in the order in which the ring holds them. */
public enum Part {
  INDEX,
  CHECKSUMS,
  DATA
}
