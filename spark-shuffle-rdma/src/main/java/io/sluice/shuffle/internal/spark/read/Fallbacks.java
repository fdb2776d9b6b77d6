package io.sluice.shuffle.internal.spark.read;

import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.spark.config.Settings;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what becomes of blocks that cannot be read one-sidedly. */
public final class Fallbacks {
  private static final Logger LOG = LoggerFactory.getLogger(Fallbacks.class);

  private final boolean nettyAllowed;
  private final Set<Unreadable.Reason> warned = ConcurrentHashMap.newKeySet();

  public Fallbacks(boolean nettyAllowed) {
    this.nettyAllowed = nettyAllowed;
  }

  /** Returns if Spark's fetcher may take the blocks, and fails the task if not. */
  void admit(PeerBlocks blocks, Unreadable cause) {
    String problem =
        "Sluice cannot read shuffle %d from executor %s one-sidedly: %s"
            .formatted(blocks.id(0).shuffleId(), blocks.address().executorId(), cause.getMessage());
    if (nettyAllowed || cause.reason() == Unreadable.Reason.PEER_GONE) {
      if (warned.add(cause.reason())) {
        LOG.warn("{}. Spark's fetcher takes over; more of this kind are logged at DEBUG.", problem);
      } else {
        LOG.debug(problem);
      }
      return;
    }
    if (cause.reason() == Unreadable.Reason.PEER_SILENT
        || cause.reason() == Unreadable.Reason.BAD_OUTPUT) {
      int culprit =
          IntStream.range(0, blocks.size())
              .filter(block -> blocks.id(block).mapId() == cause.mapId())
              .findFirst()
              .orElse(0);
      throw blocks.fail(culprit, problem, cause);
    }
    throw new UncheckedIOException(
        "%s. Add netty to %s to let Spark fetch such blocks."
            .formatted(problem, Settings.TRANSPORTS_KEY),
        cause);
  }
}
