package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.util.List;

/** Blocks that none of Sluice's sources could deliver. */
public final class Undelivered extends Exception {
  private static final long serialVersionUID = 1;

  /** Some of them. If the request skips anything, it is the rest of the block in progress. */
  public record Refusal(BlockRequest request, Unreadable cause) {}

  private final transient List<Refusal> refusals;

  Undelivered(List<Refusal> refusals) {
    super(refusals.get(0).cause());
    this.refusals = List.copyOf(refusals);
  }

  public List<Refusal> refusals() {
    return refusals;
  }
}
