package io.sluice.shuffle.internal.transport.verbs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.internal.util.Sizes;
import io.sluice.internal.util.Threads;
import io.sluice.internal.verbs.EventChannel;
import io.sluice.internal.verbs.MemoryRegion;
import io.sluice.internal.verbs.ProtectionDomain;
import io.sluice.internal.verbs.RdmaCore;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Offers the pool for RDMA READ on one port, and dials peers' pools from it. */
public final class VerbsTransport implements Transport {
  public static final String NAME = "verbs";

  private static final Executor DIAL_THREADS =
      Executors.newThreadPerTaskExecutor(Threads.named("dial"));

  private final EventChannel events;
  private final Port port;
  private final Duration timeout;
  private final MemoryRegion buffers;
  private final Dialer dialer;
  private final Acceptor acceptor;
  private final VerbsAddress address;
  private final Set<VerbsLink> links = ConcurrentHashMap.newKeySet();
  // Held shared while dialling, so that closing cannot pull the device from under a dial.
  private final ReadWriteLock lifetime = new ReentrantReadWriteLock();
  private volatile boolean closed;

  private VerbsTransport(
      EventChannel events,
      Port port,
      Fabric fabric,
      MemorySegment pool,
      ReadBuffers buffers,
      Duration timeout)
      throws IOException {
    this.events = events;
    this.port = port;
    this.timeout = timeout;
    // Two domains, so that a peer who dials in can reach the pool and nothing else.
    ProtectionDomain serving = new ProtectionDomain(port.device());
    ProtectionDomain reading = new ProtectionDomain(port.device());
    MemoryRegion source = serving.registerSource(pool, fabric.relaxedOrdering());
    this.buffers = reading.registerDestination(buffers.memory(), fabric.relaxedOrdering());
    this.dialer = new Dialer(port, fabric, reading, timeout, () -> closed);
    fabric.mark(port.id()); // Accepted connections, which carry the data, inherit it.
    this.acceptor = new Acceptor(events, port, serving);
    this.address = acceptor.addressOf(source, pool.byteSize());
  }

  /**
   * Registers the pool and the buffers, which must outlive the transport, and starts to listen.
   *
   * @throws IOException that says why this host cannot use verbs
   */
  public static VerbsTransport start(
      Fabric fabric, MemorySegment pool, ReadBuffers buffers, Duration timeout) throws IOException {
    List<String> devices = RdmaCore.deviceNames();
    if (devices.isEmpty()) {
      throw new IOException("this host has no RDMA device");
    }
    EventChannel events = EventChannel.open();
    try {
      Port port = Port.find(events, fabric, devices);
      try {
        return new VerbsTransport(events, port, fabric, pool, buffers, timeout);
      } catch (IOException e) {
        String size = Sizes.format(pool.byteSize() + ReadBuffers.TOTAL_BYTES);
        throw new IOException(
            "cannot offer %s on %s: %s".formatted(size, port, Registration.explain(e)), e);
      }
    } catch (IOException | RuntimeException e) {
      events.close();
      throw e;
    }
  }

  /** The device, with the interface and address that peers dial. */
  public String device() {
    return port.toString();
  }

  /** This host's RDMA addresses, by device and port number, as in {@code mlx5_0/1}. */
  public static Map<String, List<String>> addressesByPort() throws IOException {
    try (EventChannel events = EventChannel.open()) {
      return Port.addresses(events);
    }
  }

  boolean isIwarp() {
    return port.device().isIwarp();
  }

  public String deviceName() {
    return port.device().name();
  }

  public InetSocketAddress listener() {
    return address.listener();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public byte[] address() {
    return address.encode();
  }

  @Override
  public Link connect(byte[] peerAddress) throws IOException {
    VerbsAddress peer = VerbsAddress.decode(peerAddress);
    return connect(peer, QueueSizes.fit(port.limits(), peer.readDepth()));
  }

  /** Dials on another thread, since siw makes its TCP connection inside the call, for minutes. */
  Link connect(VerbsAddress peer, QueueSizes sizes) throws IOException {
    CompletableFuture<Link> attempt = new CompletableFuture<>();
    DIAL_THREADS.execute(
        () -> {
          try {
            Link link = open(peer, sizes);
            if (!attempt.complete(link)) {
              link.close();
            }
          } catch (IOException | RuntimeException | Error e) {
            attempt.completeExceptionally(e);
          }
        });
    try {
      return attempt.orTimeout(timeout.toMillis(), MILLISECONDS).join();
    } catch (CompletionException e) {
      String reason =
          switch (e.getCause()) {
            case TimeoutException _ -> "no answer in " + timeout.toMillis() + " ms";
            case IOException cause -> Registration.explain(cause);
            case null, default -> throw e;
          };
      throw new IOException("cannot connect to " + peer + ": " + reason, e.getCause());
    }
  }

  private Link open(VerbsAddress peer, QueueSizes sizes) throws IOException {
    lifetime.readLock().lock();
    try {
      if (closed) {
        throw new IOException("this executor is stopping");
      }
      VerbsLink link =
          new VerbsLink(dial(peer, sizes), peer, sizes, buffers, timeout, links::remove);
      links.add(link);
      return link;
    } finally {
      lifetime.readLock().unlock();
    }
  }

  /** Tries twice, unless the peer is silent, since a failure costs this peer a rest on Netty. */
  private Connection dial(VerbsAddress peer, QueueSizes sizes) throws IOException {
    long start = System.nanoTime();
    try {
      return dialer.dial(peer, sizes);
    } catch (IOException e) {
      if (System.nanoTime() - start >= timeout.toNanos()) {
        throw e;
      }
      return dialer.dial(peer, sizes);
    }
  }

  @Override
  public void close() {
    closed = true;
    links.forEach(VerbsLink::close);
    acceptor.close();
    // A dial that is stuck in the kernel delays the release, but not the caller beyond a timeout.
    CompletableFuture.runAsync(this::releaseDevice, DIAL_THREADS)
        .completeOnTimeout(null, timeout.toMillis(), MILLISECONDS)
        .join();
  }

  private void releaseDevice() {
    lifetime.writeLock().lock();
    try {
      links.forEach(VerbsLink::close);

      events.close();
    } finally {
      lifetime.writeLock().unlock();
    }
  }
}
