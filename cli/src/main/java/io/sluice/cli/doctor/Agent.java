package io.sluice.cli.doctor;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.bench.transport.Reads;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.spark.Transports;
import io.sluice.shuffle.internal.spark.config.MemoryPlan;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.ReadBuffer;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.verbs.DatagramProbe;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The doctor's transports on one executor. They last from task to task, until the executor ends.
 */
final class Agent {
  /** What peers need to reach an executor. */
  record Card(
      ClusterReport.Executor executor,
      Map<String, byte[]> addresses,
      DatagramProbe.@Nullable Address probe,
      List<Integer> sizes)
      implements Serializable {}

  private static final Duration TURN = Duration.ofMillis(200);
  private static final Reads SMALL = new Reads(Long.BYTES, 1);
  private static final Reads LARGE = new Reads(64 * 1024, 8);

  private static @Nullable Agent current;

  private final Transports transports;
  private final ReadBuffer buffer;
  private final @Nullable DatagramProbe probe;
  private final Card card;

  private Agent(Optional<String> directory) throws IOException, InterruptedException {
    SparkEnv env = SparkEnv.get();
    Settings settings = Settings.of(env.conf());
    RdmaCheck rdma = new RdmaCheck(env.conf());
    List<Finding> findings = new ArrayList<>(rdma.findings());
    SoftwareCheck.conflict(env.conf()).ifPresent(findings::add);
    findings.addAll(GpuCheck.findings(directory, env.conf()));
    Pool pool = new Pool(Reads.POOL_BYTES);
    pool.populate();
    ReadBuffers buffers = new ReadBuffers();
    buffer = requireNonNull(buffers.acquire(settings.timeout()));
    transports = new Transports(env, settings, pool, buffers);
    probe = startProbe(settings, findings).orElse(null);
    card =
        new Card(
            new ClusterReport.Executor(
                env.executorId(),
                Utils.localHostName(),
                "Java %s, Spark %s"
                    .formatted(
                        Runtime.version(), org.apache.spark.package$.MODULE$.SPARK_VERSION()),
                transports.describe(MemoryPlan.poolBytesWithPlugin(env.conf(), settings)),
                findings,
                rdma.adapters()),
            transports.addresses(),
            probe == null ? null : probe.address(),
            probe == null ? List.of() : probe.sizes());
  }

  private Optional<DatagramProbe> startProbe(Settings settings, List<Finding> findings) {
    for (Transport transport : transports.inOrder()) {
      try {
        if (transport instanceof VerbsTransport verbs) {
          return DatagramProbe.beside(verbs, settings.fabric(), settings.timeout());
        }
      } catch (IOException e) {
        findings.add(
            Finding.warning(
                "datagrams",
                "the probe cannot start: " + e.getMessage(),
                "The shuffle does not need it, but loss and MTU go unchecked here."));
      }
    }
    return Optional.empty();
  }

  static synchronized Card start(Optional<String> directory)
      throws IOException, InterruptedException {
    if (current == null) {
      current = new Agent(directory);
    }
    return current.card;
  }

  static synchronized Agent get() {
    return requireNonNull(current, "this executor joined after the check began");
  }

  /** Times reads from a peer, and sends it datagrams under this executor's number. */
  Pair visit(Card peer, int number) {
    StringJoiner obstacles = new StringJoiner("; ");
    try {
      if (probe != null && peer.probe != null) {
        probe.send(peer.probe, number);
      }
    } catch (IOException e) {
      obstacles.add("datagrams: " + e.getMessage());
    }
    for (Transport transport : transports.inOrder()) {
      byte[] address = peer.addresses.get(transport.name());
      if (address == null) {
        obstacles.add(transport.name() + ": it is off there");
        continue;
      }
      try (Link link = transport.connect(address)) {
        double unused = SMALL.rate(SMALL.over(link, buffer), TURN);
        return new Pair(
            card.executor.id(),
            peer.executor.id(),
            transport.name(),
            1e6 / SMALL.rate(SMALL.over(link, buffer), TURN),
            LARGE.bytes() * LARGE.rate(LARGE.over(link, buffer), TURN),
            obstacles.toString(),
            null);
      } catch (IOException e) {
        obstacles.add(transport.name() + ": " + e.getMessage());
      }
    }
    return new Pair(
        card.executor.id(), peer.executor.id(), Settings.NETTY, 0, 0, obstacles.toString(), null);
  }

  Map<Integer, Integer> arrivalsFrom(int number) throws IOException {
    return probe == null ? Map.of() : probe.takeArrivals(number);
  }
}
