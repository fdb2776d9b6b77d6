package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.verbs.CmEvent;
import io.sluice.internal.verbs.CmId;
import io.sluice.internal.verbs.CompletionChannel;
import io.sluice.internal.verbs.CompletionQueue;
import io.sluice.internal.verbs.EventChannel;
import io.sluice.internal.verbs.ProtectionDomain;
import io.sluice.internal.verbs.QueuePair;
import io.sluice.shuffle.internal.conf.FabricOptions;
import io.sluice.shuffle.internal.net.LinkTimeoutException;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes rdma_cm through the steps of making a connection, under one deadline. */
public final class Dialer {
  private static final Logger LOG = LoggerFactory.getLogger(Dialer.class);
  private static final int CANCEL_CHECK_MILLIS = 100;

  /**
   * 268 ms, which is what a lost last packet costs. Seven such waits in a row end a connection, so
   * a congested switch may pause it for 1.9 s. A shorter timeout would turn congestion into
   * failures.
   */
  private static final int ACK_TIMEOUT = 16;

  private final long identity = new SecureRandom().nextLong();
  private final RdmaPort port;
  private final FabricOptions fabric;
  private final ProtectionDomain domain;
  private final Duration timeout;
  private final BooleanSupplier cancelled;

  Dialer(
      RdmaPort port,
      FabricOptions fabric,
      ProtectionDomain domain,
      Duration timeout,
      BooleanSupplier cancelled) {
    this.port = port;
    this.fabric = fabric;
    this.domain = domain;
    this.timeout = timeout;
    this.cancelled = cancelled;
  }

  Connection dial(VerbsAddress peer, QueueSizes sizes) throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    int stepMillis = Math.toIntExact(timeout.toMillis());
    EventChannel events = EventChannel.open();
    CompletionChannel notifications = null;
    try {
      CmId id = events.createId();
      fabric.mark(id);
      shortenAckTimeout(id);
      id.resolveAddress(port.address(), peer.listener(), stepMillis);
      expect(events, CmEvent.Kind.ADDRESS_RESOLVED, deadline);
      id.resolveRoute(stepMillis);
      expect(events, CmEvent.Kind.ROUTE_RESOLVED, deadline);

      notifications = CompletionChannel.open(port.device());
      CompletionQueue completions = new CompletionQueue(notifications, sizes.sendQueue());
      QueuePair queuePair = new QueuePair(id, domain, completions, sizes.sendQueue());
      id.connect(
          sizes.readDepth(),
          new ConnectRequest(peer.token(), identity, sizes.readDepth()).encode());
      expect(events, CmEvent.Kind.ESTABLISHED, deadline);
      return new Connection(events, notifications, completions, queuePair);
    } catch (IOException | RuntimeException e) {
      events.close();
      if (notifications != null) {
        notifications.close();
      }
      throw e;
    }
  }

  /** For RoCE, rdma_cm guesses up to 2 s. On InfiniBand it has the subnet manager's figure. */
  private void shortenAckTimeout(CmId id) {
    try {
      if (port.limits().ethernet()) {
        id.setAckTimeout(ACK_TIMEOUT);
      }
    } catch (ErrnoException e) {
      LOG.debug("The kernel keeps its own ACK timeout: {}", e.getMessage());
    }
  }

  private void expect(EventChannel events, CmEvent.Kind wanted, long deadline) throws IOException {
    var unused = expect(events, wanted, deadline, timeout, cancelled);
  }

  public static CmEvent expect(
      EventChannel events,
      CmEvent.Kind wanted,
      long deadline,
      Duration timeout,
      BooleanSupplier cancelled)
      throws IOException {
    while (!cancelled.getAsBoolean()) {
      CmEvent event = events.poll();
      if (event == null) {
        if (deadline - System.nanoTime() <= 0) {
          throw new LinkTimeoutException("no answer in " + timeout.toMillis() + " ms");
        }
        Descriptors.awaitReadable(CANCEL_CHECK_MILLIS, events.descriptor());
      } else if (event.kind() == wanted) {
        return event;
      } else {
        throw new IOException(event.description());
      }
    }
    throw new IOException("this executor has left its RDMA port");
  }
}
