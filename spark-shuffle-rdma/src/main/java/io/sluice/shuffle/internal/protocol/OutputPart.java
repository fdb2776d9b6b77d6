package io.sluice.shuffle.internal.protocol;

/** The files of a map output, in the order in which the ring holds them. */
public enum OutputPart {
  INDEX,
  CHECKSUMS,
  DATA
}
