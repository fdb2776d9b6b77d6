package io.sluice.shuffle.internal.fetch;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.blocks.Spares;
import io.sluice.shuffle.internal.blocks.Traffic;
import io.sluice.shuffle.internal.owner.Card;
import io.sluice.shuffle.internal.owner.FileCache;
import io.sluice.shuffle.internal.owner.Gatherer;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.LocalLink;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.shm.ShmTransport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each peer its sources, in the order of the executor's transports. */
public final class Sources implements AutoCloseable {
  private static final String OWN = "local";

  private final String selfId;
  private final FetchOptions options;
  private final Cluster cluster;
  private final Gatherer ownFiles;
  private final @Nullable OneSided oneSided;
  private final Spares spares = new Spares();
  private final Routes controls;
  private final Routes own;
  private final Map<String, Routes> links = new HashMap<>();

  public Sources(
      String selfId,
      FetchOptions options,
      Cluster cluster,
      Gatherer ownFiles,
      @Nullable OneSided oneSided) {
    this.selfId = selfId;
    this.options = options;
    this.cluster = cluster;
    this.ownFiles = ownFiles;
    this.oneSided = oneSided;
    controls = new Routes(Cluster.CONTROL, options, options.hasNetty(), cluster);
    own = new Routes(OWN, options, false, cluster);
    int later = options.transports().size();
    for (String name : options.transports()) {
      later--;
      links.put(name, new Routes(name, options, options.hasNetty() || later > 0, cluster));
    }
  }

  FetchOptions options() {
    return options;
  }

  Spares spares() {
    return spares;
  }

  FileCache fileCache() {
    return ownFiles.cache();
  }

  boolean isSelf(String executorId) {
    return executorId.equals(selfId);
  }

  Peer peer(String executorId) {
    Peer peer = new Peer();
    Route<RemoteOwner> control =
        peer.route(isSelf(executorId) ? own : controls, isFirst -> cluster.connect(executorId));
    if (isSelf(executorId)) {
      peer.add(ownSource(peer, control));
      return peer;
    }
    for (String name : options.transports()) {
      peer.add(
          name.equals(FetchOptions.TCP)
              ? new TcpSource(control, spares)
              : poolSource(peer, control, name));
    }
    return peer;
  }

  private BlockSource ownSource(Peer peer, Route<RemoteOwner> control) {
    OneSided side = oneSided;
    if (side == null) {
      return request ->
          ownFiles.gather(
              request,
              spares,
              Traffic.Counter.LOCAL,
              Traffic.Counter.LEFT_OUT,
              Traffic.Counter.FROM_FILES);
    }
    Route<PeerPool> pool =
        peer.route(
            own,
            isFirst -> pool(new LocalLink(side.pool().segment()), side.pool().nonce(), ownFiles));
    return new PoolSource(control, pool, peer.locations(), Traffic.Counter.LOCAL, spares);
  }

  private BlockSource poolSource(Peer peer, Route<RemoteOwner> control, String name) {
    Transport transport =
        requireNonNull(oneSided).transports().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    boolean sameHost = name.equals(ShmTransport.NAME);
    Route<PeerPool> pool =
        peer.route(
            requireNonNull(links.get(name)),
            isFirst -> {
              Card card =
                  isFirst || sameHost
                      ? control.await().card()
                      : control.use(RemoteOwner::renewCard);
              byte[] address = card.addresses().get(name);
              if (address == null) {
                throw new IOException("it is off there; that executor's first log line says why");
              }
              Gatherer files = sameHost ? filesIfVisible(card.directories()) : null;
              return pool(transport.connect(address), card.nonce(), files);
            });
    Traffic.Counter path = sameHost ? Traffic.Counter.SHM : Traffic.Counter.VERBS;
    return new PoolSource(control, pool, peer.locations(), path, spares);
  }

  private PeerPool pool(Link link, long nonce, @Nullable Gatherer files) {
    return new PeerPool(link, nonce, files, requireNonNull(oneSided).buffers(), options.timeout());
  }

  /** Containers can share a process table and yet have their own disks. Those must stage. */
  private @Nullable Gatherer filesIfVisible(List<String> directories) {
    boolean visible =
        options.readsNeighbourFiles()
            && !directories.isEmpty()
            && directories.stream().map(Path::of).allMatch(Files::isReadable);
    return visible ? new Gatherer(cluster.filesIn(directories), fileCache()) : null;
  }

  @Override
  public void close() {
    controls.close();
    own.close();
    links.values().forEach(Routes::close);
  }
}
