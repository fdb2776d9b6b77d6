package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.protocol.Placement;
import org.jspecify.annotations.Nullable;

/** A reader's knowledge of one map output in a ring, which the tasks of its executor share. */
final class MapOutput {
  private final Placement placement;
  private volatile @Nullable Stripe latest;

  MapOutput(Placement placement) {
    this.placement = placement;
  }

  Placement placement() {
    return placement;
  }

  /** Tasks start in the order of their partitions, so the latest is the one worth keeping. */
  @Nullable Stripe latestStripe() {
    return latest;
  }

  void keep(Stripe stripe) {
    latest = stripe;
  }
}
