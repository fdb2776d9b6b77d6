package io.sluice.cli.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.util.Threads;
import io.sluice.internal.verbs.CmEvent;
import io.sluice.internal.verbs.CmId;
import io.sluice.internal.verbs.CompletionChannel;
import io.sluice.internal.verbs.CompletionQueue;
import io.sluice.internal.verbs.Datagrams;
import io.sluice.internal.verbs.Device;
import io.sluice.internal.verbs.EventChannel;
import io.sluice.internal.verbs.MemoryRegion;
import io.sluice.internal.verbs.ProtectionDomain;
import io.sluice.shuffle.internal.conf.FabricOptions;
import io.sluice.shuffle.internal.net.rdma.verbs.Dialer;
import io.sluice.shuffle.internal.net.rdma.verbs.MemlockErrors;
import io.sluice.shuffle.internal.net.rdma.verbs.VerbsTransport;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends and counts unreliable datagrams of growing size, beside a verbs transport and in its
 * traffic class.
 */
public final class DatagramProbe implements AutoCloseable {
  /** How many of each size are sent. */
  public static final int COUNT = 80;

  private static final Logger LOG = LoggerFactory.getLogger(DatagramProbe.class);
  private static final List<Integer> SIZES = List.of(64, 256, 512, 1024, 2048, Datagrams.LARGEST);
  private static final int CAPACITY = COUNT * SIZES.size();
  private static final int CHECK_MILLIS = 100;

  /** Where a probe listens, and the secret that a sender must show. */
  public record Address(InetSocketAddress listener, long secret) implements Serializable {}

  private record Inbox(int sender, Datagrams queue) {}

  private final Arena arena;
  private final EventChannel events;
  private final FabricOptions fabric;
  private final Duration timeout;
  private final Device device;
  private final ProtectionDomain domain;
  private final MemoryRegion buffer;
  private final Address address;
  private final List<Inbox> inboxes = new ArrayList<>();
  private final ScheduledExecutorService answering =
      Executors.newSingleThreadScheduledExecutor(Threads.named("probe"));
  private boolean closed;

  private DatagramProbe(
      Arena arena, EventChannel events, InetAddress local, FabricOptions fabric, Duration timeout)
      throws IOException {
    this.arena = arena;
    this.events = events;
    this.fabric = fabric;
    this.timeout = timeout;
    CmId listener = events.createDatagramId();
    device =
        listener
            .bind(new InetSocketAddress(local, 0))
            .orElseThrow(() -> new IOException(local + " has no RDMA device"));
    domain = new ProtectionDomain(device);
    buffer = domain.registerDestination(arena.allocate(Datagrams.BUFFER_BYTES), false);
    address =
        new Address(
            new InetSocketAddress(local, listener.listen(CAPACITY)), new SecureRandom().nextLong());
    var unused = answering.scheduleWithFixedDelay(this::answer, 0, CHECK_MILLIS / 10, MILLISECONDS);
  }

  /** Starts a probe on the port of a transport; iWARP has no datagrams, and so gets none. */
  public static Optional<DatagramProbe> beside(
      VerbsTransport verbs, FabricOptions fabric, Duration timeout) throws IOException {
    if (verbs.isIwarp()) {
      return Optional.empty();
    }
    EventChannel events = EventChannel.open();
    Arena arena = new Arena();
    try {
      return Optional.of(
          new DatagramProbe(arena, events, verbs.listener().getAddress(), fabric, timeout));
    } catch (IOException | RuntimeException e) {
      events.close();
      arena.close();
      throw e;
    }
  }

  public Address address() {
    return address;
  }

  /** The sizes that this port can send, up to its MTU. */
  public List<Integer> sizes() throws IOException {
    int mtu = device.limits().activeMtu();
    return SIZES.stream().filter(size -> size <= mtu).toList();
  }

  /** Gives each sender a queue pair of its own, so that its datagrams need no name. */
  private synchronized void answer() {
    try {
      for (CmEvent event; !closed && (event = events.poll()) != null; ) {
        ByteBuffer request = event.privateData();
        if (event.kind() != CmEvent.Kind.CONNECT_REQUEST) {
          continue;
        }
        if (request.remaining() < Long.BYTES + Integer.BYTES
            || request.getLong() != address.secret) {
          event.id().reject();
          event.id().close();
          continue;
        }
        CompletionQueue completions = new CompletionQueue(CompletionChannel.open(device), CAPACITY);
        inboxes.add(
            new Inbox(
                request.getInt(),
                new Datagrams(event.id(), domain, completions, buffer, CAPACITY)));
        event.id().accept(0);
      }
    } catch (IOException e) {
      LOG.warn("Sluice could not answer a datagram probe: {}", MemlockErrors.explain(e));
    }
  }

  /**
   * Sends {@link #COUNT} datagrams of each of {@link #sizes}, which the peer counts under a number.
   */
  public void send(Address peer, int sender) throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    int stepMillis = Math.toIntExact(timeout.toMillis());
    try (EventChannel own = EventChannel.open();
        CompletionChannel channel = CompletionChannel.open(device)) {
      CmId id = own.createDatagramId();
      fabric.mark(id);
      id.resolveAddress(address.listener.getAddress(), peer.listener, stepMillis);
      Dialer.expect(own, CmEvent.Kind.ADDRESS_RESOLVED, deadline, timeout, () -> false);
      id.resolveRoute(stepMillis);
      Dialer.expect(own, CmEvent.Kind.ROUTE_RESOLVED, deadline, timeout, () -> false);
      Datagrams queue = new Datagrams(id, domain, new CompletionQueue(channel, 2), buffer, 0);
      id.connect(
          0,
          ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
              .putLong(peer.secret)
              .putInt(sender)
              .array());
      Datagrams.Destination destination =
          requireNonNull(
              Dialer.expect(own, CmEvent.Kind.ESTABLISHED, deadline, timeout, () -> false)
                  .destination());
      for (int size : sizes()) {
        queue.send(destination, size, COUNT, timeout);
      }
    }
  }

  /** How many datagrams of each size have come from a sender. */
  public synchronized Map<Integer, Integer> takeArrivals(int sender) throws IOException {
    Map<Integer, Integer> counts = new TreeMap<>();
    // A request that was sent again has made a second inbox.
    for (Inbox inbox : inboxes) {
      if (inbox.sender == sender) {
        inbox.queue.received().forEach(size -> counts.merge(size, 1, Integer::sum));
      }
    }
    return counts;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      answering.shutdown();
      events.close();
      arena.close();
    }
  }
}
