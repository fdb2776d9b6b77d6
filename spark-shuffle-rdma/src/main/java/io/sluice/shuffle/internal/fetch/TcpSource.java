package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Request;
import io.sluice.shuffle.internal.blocks.Spares;
import io.sluice.shuffle.internal.blocks.Unreadable;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import org.jspecify.annotations.Nullable;

/** The owner gathers the blocks into its answer, on the control channel. */
record TcpSource(Route<RemoteOwner> control, Spares spares) implements BlockSource {
  @Override
  public Batch fetch(Request request) throws Unreadable {
    return control.use(owner -> owner.fetch(request, spares));
  }

  @Override
  public @Nullable Unreadable obstacle() {
    return control.obstacle();
  }
}
