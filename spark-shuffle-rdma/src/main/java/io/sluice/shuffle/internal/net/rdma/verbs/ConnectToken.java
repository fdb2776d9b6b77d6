package io.sluice.shuffle.internal.net.rdma.verbs;

import java.security.SecureRandom;

/** The secret that a peer must show to get a queue pair. It travels over Spark's RPC. */
record ConnectToken(long high, long low) {
  static ConnectToken random() {
    SecureRandom random = new SecureRandom();
    return new ConnectToken(random.nextLong(), random.nextLong());
  }

  /** Compares in constant time. */
  boolean admits(ConnectToken shown) {
    return ((high ^ shown.high) | (low ^ shown.low)) == 0;
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
