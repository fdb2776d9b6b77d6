package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.internal.verbs.CmId;
import io.sluice.internal.verbs.Device;

/**
 * The sizes of a reading connection, fitted to the device.
 *
 * @param sendQueue READs that may be posted and not yet completed
 * @param chain READs that one call posts; only the last of them signals
 * @param readDepth READs that may be on the wire at once
 * @param message the longest READ; a driver that leaves {@code max_msg_sz} at 0 sets no limit
 */
public record QueueSizes(int sendQueue, int chain, int readDepth, int message) {
  /** A deeper queue would cost memory for each peer, and keep no adapter busier. */
  private static final int WANTED_SEND_QUEUE = 256;

  public static QueueSizes fit(Device.Limits limits, int peerReadDepth) {
    // When a connection fails, every request in it completes, signalled or not.
    int sendQueue = Math.min(WANTED_SEND_QUEUE, Math.min(limits.maxQpWr(), limits.maxCqe()));
    return new QueueSizes(
        sendQueue,
        Math.max(1, sendQueue / 4),
        Math.min(Math.min(limits.maxQpInitRdAtom(), peerReadDepth), CmId.MAX_READ_DEPTH),
        limits.maxMsgSz() == 0 ? Integer.MAX_VALUE : limits.maxMsgSz());
  }
}
