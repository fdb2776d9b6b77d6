package io.sluice.shuffle.internal.spark;

import com.sun.management.OperatingSystemMXBean;
import io.sluice.internal.util.Sizes;
import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.fetch.Connector;
import io.sluice.shuffle.internal.fetch.Fetcher;
import io.sluice.shuffle.internal.fetch.Traffic;
import io.sluice.shuffle.internal.owner.Card;
import io.sluice.shuffle.internal.owner.LocalOwner;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.spark.config.MemoryPlan;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.control.ControlPlane;
import io.sluice.shuffle.internal.spark.control.DirectoryClient;
import io.sluice.shuffle.internal.spark.control.ShuffleFiles;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns everything by which one executor serves and reads blocks one-sidedly. */
final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  private final Deque<AutoCloseable> resources;
  private final LocalOwner owner;
  private final Fetcher fetcher;
  private final String description;

  private Node(
      Deque<AutoCloseable> resources,
      SparkEnv env,
      Settings settings,
      DirectoryClient driver,
      Traffic traffic)
      throws IOException {
    this.resources = resources;
    long poolBytes = MemoryPlan.poolBytes(env.conf(), settings);
    checkFits(poolBytes);
    Pool pool = own(new Pool(poolBytes));
    Threads.named("populate").newThread(pool::populate).start();
    ReadBuffers buffers = own(new ReadBuffers());
    Transports transports = own(new Transports(env, settings, pool, buffers));

    ShuffleFiles files = new ShuffleFiles(env);
    List<String> directories = files.ownDirectories();
    owner =
        new LocalOwner(
            pool,
            files.in(directories),
            () -> new Card(pool.nonce(), transports.addresses(), directories),
            settings.verifyChecksums(),
            settings.timeout());
    ControlPlane control = own(new ControlPlane(env, settings, driver, files));
    if (!Confs.isLocal(env.conf())) {
      control.serve(own(new OwnerService(owner)));
    }
    Connector connector =
        new Connector(env.executorId(), owner, pool, transports.inOrder(), control, traffic);
    fetcher = own(new Fetcher(connector, buffers, settings.timeout(), settings.allowsNetty()));
    description = transports.describe(poolBytes);
  }

  static Node start(SparkEnv env, Settings settings, DirectoryClient driver, Traffic traffic)
      throws IOException {
    Deque<AutoCloseable> resources = new ArrayDeque<>();
    try {
      return new Node(resources, env, settings, driver, traffic);
    } catch (Throwable e) {
      closeAll(resources);
      throw e;
    }
  }

  /** A memfd is not refused for its size; faulting it in would wake the OOM killer instead. */
  private static void checkFits(long poolBytes) throws IOException {
    long total =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    if (poolBytes >= total) {
      throw new IOException(
          "a pool of %s does not fit the %s of this host or container; lower %s"
              .formatted(Sizes.format(poolBytes), Sizes.format(total), Settings.POOL_SIZE_KEY));
    }
  }

  private <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  String describe() {
    return description;
  }

  Fetcher fetcher() {
    return fetcher;
  }

  void publish(int shuffleId, long mapId) {
    owner.publish(shuffleId, mapId);
  }

  void forget(int shuffleId) {
    owner.forget(shuffleId);
    fetcher.forget(shuffleId);
  }

  @Override
  public void close() {
    closeAll(resources);
  }

  private static void closeAll(Deque<AutoCloseable> resources) {
    while (!resources.isEmpty()) {
      AutoCloseable resource = resources.pop();
      try {
        resource.close();
      } catch (Exception e) {
        LOG.warn("Sluice could not close its {}", resource.getClass().getSimpleName(), e);
      }
    }
  }
}
