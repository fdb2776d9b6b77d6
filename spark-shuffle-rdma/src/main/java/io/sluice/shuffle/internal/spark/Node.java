package io.sluice.shuffle.internal.spark;

import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import io.sluice.internal.util.Sizes;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.fetch.FetchOptions;
import io.sluice.shuffle.internal.fetch.FetchQueue;
import io.sluice.shuffle.internal.fetch.OneSided;
import io.sluice.shuffle.internal.fetch.Sources;
import io.sluice.shuffle.internal.owner.Card;
import io.sluice.shuffle.internal.owner.FileCache;
import io.sluice.shuffle.internal.owner.Gatherer;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.owner.PoolKeeper;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.spark.config.MemoryPlan;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.control.ControlPlane;
import io.sluice.shuffle.internal.spark.control.DirectoryClient;
import io.sluice.shuffle.internal.spark.control.ShuffleFiles;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns everything by which one executor serves and reads blocks. */
final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  private final Deque<AutoCloseable> resources;
  private final @Nullable ReadBuffers buffers;
  private final @Nullable PoolKeeper keeper;
  private final @Nullable PoolDemand demand;
  private final FetchQueue queue;
  private final String description;

  private Node(
      Deque<AutoCloseable> resources, SparkEnv env, Settings settings, DirectoryClient driver)
      throws IOException {
    this.resources = resources;
    long poolBytes = MemoryPlan.poolBytes(env.conf(), settings);
    ShuffleFiles files = new ShuffleFiles(env, own(new FileCache()));
    List<String> directories = files.ownDirectories();
    Gatherer ownFiles = files.in(directories);
    Pool pool = settings.oneSided().isEmpty() ? null : startPool(poolBytes);
    buffers = pool == null ? null : own(new ReadBuffers());
    keeper =
        pool == null
            ? null
            : new PoolKeeper(pool, ownFiles, settings.verifyChecksums(), settings.timeout());
    Transports transports = own(new Transports(env, settings, pool, buffers));
    OwnerService service =
        new OwnerService(
            ControlPlane.nameOf(env, env.executorId()),
            () -> new Card(pool == null ? 0 : pool.nonce(), transports.addresses(), directories),
            ownFiles,
            keeper,
            settings.timeout());
    ControlPlane control = own(new ControlPlane(env, settings, driver, files, service));
    own(service); // It closes first, while its answers can still leave.
    control.serve();
    boolean isAlwaysRead =
        Confs.isLocal(env.conf()) || transports.names().contains(VerbsTransport.NAME);
    demand =
        pool == null ? null : new PoolDemand(pool, () -> isAlwaysRead || control.hasNeighbour());
    FetchOptions options =
        new FetchOptions(
            transports.names(),
            settings.allowsNetty(),
            settings.readNeighbourFiles(),
            settings.timeout(),
            settings.patience());
    OneSided oneSided =
        pool == null ? null : new OneSided(pool, requireNonNull(buffers), transports.inOrder());
    queue =
        own(new FetchQueue(new Sources(env.executorId(), options, control, ownFiles, oneSided)));
    description = transports.describe(poolBytes);
  }

  private Pool startPool(long bytes) throws IOException {
    checkFits(bytes);
    return own(new Pool(bytes));
  }

  static Node start(SparkEnv env, Settings settings, DirectoryClient driver) throws IOException {
    Deque<AutoCloseable> resources = new ArrayDeque<>();
    try {
      return new Node(resources, env, settings, driver);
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

  FetchQueue queue() {
    return queue;
  }

  void publish(int shuffleId, long mapId) {
    if (keeper != null && requireNonNull(demand).exists()) {
      keeper.publish(shuffleId, mapId);
    }
  }

  void forget(int shuffleId) {
    if (keeper != null) {
      keeper.forget(shuffleId);
    }
    queue.forget(shuffleId);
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
