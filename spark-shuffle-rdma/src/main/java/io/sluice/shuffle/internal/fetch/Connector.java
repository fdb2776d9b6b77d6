package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.Card;
import io.sluice.shuffle.internal.owner.LocalOwner;
import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.Owner;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.LocalLink;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.shm.ShmTransport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Opens sessions, over the first of this executor's transports that reaches the peer. */
public final class Connector {
  private final String selfId;
  private final LocalOwner self;
  private final Pool pool;
  private final List<Transport> transports;
  private final Cluster cluster;
  private final Traffic traffic;

  public Connector(
      String selfId,
      LocalOwner self,
      Pool pool,
      List<Transport> transports,
      Cluster cluster,
      Traffic traffic) {
    this.selfId = selfId;
    this.self = self;
    this.pool = pool;
    this.transports = transports;
    this.cluster = cluster;
    this.traffic = traffic;
  }

  Session connect(String executorId) throws Unreadable {
    if (executorId.equals(selfId)) {
      OutputFiles files = cluster.filesIn(self.card().directories());
      Link link = new LocalLink(pool.segment());
      return new Session(self, link, pool.nonce(), files, Traffic.Counter.LOCAL, traffic);
    }
    Owner owner = new RemoteOwner(cluster.channelTo(executorId));
    Card card = owner.card();
    StringJoiner obstacles = new StringJoiner("; ");
    obstacles.setEmptyValue(
        "this executor has no one-sided transport; its first log line says why");
    for (Transport transport : transports) {
      byte[] address = card.addresses().get(transport.name());
      try {
        if (address == null) {
          throw new IOException("it is off there; that executor's first log line says why");
        }
        boolean sameHost = transport.name().equals(ShmTransport.NAME);
        OutputFiles files = sameHost ? filesIfVisible(card.directories()) : null;
        Traffic.Counter path = sameHost ? Traffic.Counter.SHM : Traffic.Counter.VERBS;
        return new Session(owner, transport.connect(address), card.nonce(), files, path, traffic);
      } catch (IOException e) {
        obstacles.add(transport.name() + ": " + e.getMessage());
      }
    }
    throw new Unreadable(Unreadable.Reason.NO_TRANSPORT, obstacles.toString());
  }

  /** Containers can share a process table and yet have their own disks. Those must stage. */
  private @Nullable OutputFiles filesIfVisible(List<String> directories) {
    boolean visible =
        !directories.isEmpty() && directories.stream().map(Path::of).allMatch(Files::isReadable);
    return visible ? cluster.filesIn(directories) : null;
  }
}
