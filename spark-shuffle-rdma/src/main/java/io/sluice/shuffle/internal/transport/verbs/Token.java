package io.sluice.shuffle.internal.transport.verbs;

import java.security.SecureRandom;

/** The secret that a peer must show to get a queue pair. It travels over Spark's RPC. */
record Token(long high, long low) {
  static Token random() {
    SecureRandom random = new SecureRandom();
    return new Token(random.nextLong(), random.nextLong());
  }

  /** Compares in constant time. */
  boolean admits(Token shown) {
    return ((high ^ shown.high) | (low ^ shown.low)) == 0;
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
