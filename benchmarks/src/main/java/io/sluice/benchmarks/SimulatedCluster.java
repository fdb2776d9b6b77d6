package io.sluice.benchmarks;

import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Blocks;
import io.sluice.shuffle.internal.blocks.Shuffle;
import io.sluice.shuffle.internal.fetch.Cluster;
import io.sluice.shuffle.internal.fetch.Feed;
import io.sluice.shuffle.internal.fetch.FetchOptions;
import io.sluice.shuffle.internal.fetch.FetchQueue;
import io.sluice.shuffle.internal.fetch.OneSided;
import io.sluice.shuffle.internal.fetch.ReadAhead;
import io.sluice.shuffle.internal.fetch.Sources;
import io.sluice.shuffle.internal.fetch.Undelivered;
import io.sluice.shuffle.internal.owner.Card;
import io.sluice.shuffle.internal.owner.ControlChannel;
import io.sluice.shuffle.internal.owner.FileCache;
import io.sluice.shuffle.internal.owner.Gatherer;
import io.sluice.shuffle.internal.owner.Loopback;
import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.PoolKeeper;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.spark.control.Directory;
import io.sluice.shuffle.internal.spark.control.DirectoryClient;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.LocalLink;
import io.sluice.shuffle.internal.transport.ReadBuffer;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.ReadList;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.storage.BlockManagerId;
import scala.Option;

/**
 * One executor's real queue, routes and directory client, among peers behind links in memory. The
 * peers all register with a real directory, and share one real owner's service, files and pool.
 */
final class SimulatedCluster implements Cluster, Transport {
  static final Duration ROUND_TRIP = Duration.ofMillis(1);
  static final int OUTPUTS_OF_A_PEER = 4;
  static final int PARTITIONS = 20_000;
  private static final int BLOCK_BYTES = 200;
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final String OWNER = "owner";

  final AtomicLong connections = new AtomicLong();
  final AtomicLong messages = new AtomicLong();
  final AtomicLong reads = new AtomicLong();
  final AtomicLong driverMessages = new AtomicLong();
  final AtomicLong driverBytes = new AtomicLong();

  private final int peers;
  private final Pool pool = new Pool(32 << 20);
  private final ReadBuffers buffers = new ReadBuffers();
  private final Gatherer gatherer;
  private final OwnerService service;
  private final DirectoryClient directory;
  private final FetchQueue queue;

  @SuppressWarnings("NullAway") // The directory needs its RpcEnv only to start listening.
  SimulatedCluster(int peers, String transport, Path folder) throws IOException {
    this.peers = peers;
    OutputFiles files = (shuffle, map, part) -> folder.resolve(part.name());
    write(files);
    gatherer = new Gatherer(files, new FileCache());
    PoolKeeper keeper = new PoolKeeper(pool, gatherer, false, TIMEOUT);
    for (int map = 0; map < OUTPUTS_OF_A_PEER; map++) {
      keeper.publish(0, map);
    }
    Card card = new Card(pool.nonce(), Map.of(name(), address()), List.of());
    service = new OwnerService(OWNER, () -> card, gatherer, keeper, TIMEOUT);

    Directory driver = new Directory(null);
    for (int peer = 0; peer < peers; peer++) {
      RpcAddress at = new RpcAddress("host-" + peer + ".example.com", 7000);
      new DirectoryClient((message, isRegistration) -> driver.answer(message, at))
          .register(String.valueOf(peer), at);
    }
    directory =
        new DirectoryClient(
            (message, isRegistration) -> {
              travel(driverMessages);
              byte[] answer = driver.answer(message, new RpcAddress("reader", 7000));
              driverBytes.addAndGet(answer.length);
              return answer;
            });
    FetchOptions options = new FetchOptions(List.of(transport), true, true, TIMEOUT, TIMEOUT);
    queue =
        new FetchQueue(
            new Sources(
                "reader", options, this, gatherer, new OneSided(pool, buffers, List.of(this))));
  }

  private static void write(OutputFiles files) throws IOException {
    ByteBuffer index = ByteBuffer.allocate((PARTITIONS + 1) * Long.BYTES);
    for (long offset = 0; index.hasRemaining(); offset += BLOCK_BYTES) {
      index.putLong(offset);
    }
    Files.write(files.path(0, 0, Part.INDEX), index.array());
    Files.write(files.path(0, 0, Part.DATA), new byte[PARTITIONS * BLOCK_BYTES]);
  }

  static void travel(AtomicLong count) {
    count.incrementAndGet();
    long end = System.nanoTime() + ROUND_TRIP.toNanos();
    for (long left; (left = end - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }

  /** Reads one partition from all peers, and returns the nanoseconds that it took. */
  long runTask(int partition) throws IOException, InterruptedException {
    List<Blocks> wanted = new ArrayList<>();
    for (int peer = 0; peer < peers; peer++) {
      Blocks blocks =
          new Blocks(
              BlockManagerId.apply(String.valueOf(peer), "host", 1, Option.empty()),
              new Shuffle(0, peers * OUTPUTS_OF_A_PEER, false));
      for (int map = 0; map < OUTPUTS_OF_A_PEER; map++) {
        blocks.add(map, map, partition, BLOCK_BYTES);
      }
      wanted.add(blocks);
    }
    long start = System.nanoTime();
    long missing = (long) peers * OUTPUTS_OF_A_PEER * BLOCK_BYTES;
    try (ReadAhead.Share share = queue.readAhead().newShare(48 << 20)) {
      Feed feed = new Feed(queue, wanted, share, () -> Batch.MOST_BYTES);
      for (Batch batch; (batch = feed.take(() -> {})) != null; ) {
        missing -= batch.size();
      }
    } catch (Undelivered e) {
      throw new IOException(e);
    }
    if (missing != 0) {
      throw new IOException(missing + " bytes did not arrive");
    }
    return System.nanoTime() - start;
  }

  @Override
  public RemoteOwner connect(String executorId) throws IOException {
    var unused = directory.addressOf(executorId);
    travel(connections);
    return new RemoteOwner(new DistantChannel(), OWNER);
  }

  private final class DistantChannel implements ControlChannel {
    private final Loopback owner = new Loopback(service);

    @Override
    public <T> T ask(byte[] message, Answer<T> answer) throws IOException {
      travel(messages);
      return owner.ask(message, answer);
    }

    @Override
    public void tell(byte[] message) {
      messages.incrementAndGet();
      owner.tell(message);
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }

  @Override
  public Link connect(byte[] address) {
    travel(connections);
    LocalLink near = new LocalLink(pool.segment());
    return new Link() {
      @Override
      public void read(ReadList ranges, ReadBuffer buffer) {
        travel(reads);
        near.read(ranges, buffer);
      }

      @Override
      public boolean isOpen() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public String name() {
    return VerbsTransport.NAME;
  }

  @Override
  public byte[] address() {
    return new byte[0];
  }

  @Override
  public Gatherer filesIn(List<String> directories) {
    return gatherer;
  }

  @Override
  public void reportSilence(String route) {
    throw new IllegalStateException("simulated peers were silent on " + route);
  }

  @Override
  public void close() {
    queue.close();
    service.close();
    gatherer.cache().close();
    buffers.close();
    pool.close();
  }
}
