package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.Placement;
import org.jspecify.annotations.Nullable;

/** A reader's knowledge of one map output, which the tasks of its executor share. */
final class MapOutput {
  private final long mapId;
  private final Placement placement;
  private volatile @Nullable Stripe latest;

  MapOutput(long mapId, Placement placement) {
    this.mapId = mapId;
    this.placement = placement;
  }

  long mapId() {
    return mapId;
  }

  Placement placement() {
    return placement;
  }

  /**
   * Tasks start in the order of their partitions, so the latest stripe is the one worth keeping.
   */
  @Nullable Stripe cachedStripe(int startPartition, int endPartition) {
    Stripe stripe = latest;
    return stripe != null && stripe.covers(startPartition, endPartition) ? stripe : null;
  }

  void cache(Stripe stripe) {
    latest = stripe;
  }
}
