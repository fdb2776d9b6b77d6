package io.sluice.cli.doctor;

import io.sluice.cli.bench.transport.Reads;
import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Blocks;
import io.sluice.shuffle.internal.blocks.Request;
import io.sluice.shuffle.internal.blocks.Shuffle;
import io.sluice.shuffle.internal.blocks.Spares;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.owner.Card;
import io.sluice.shuffle.internal.owner.FileCache;
import io.sluice.shuffle.internal.owner.Gatherer;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.control.ControlPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkEnv;

/** A control port as a job opens it, which serves one map output of a short and a long block. */
final class TcpProbe {
  private static final String NAME = "doctor";
  private static final int SHORT = Long.BYTES;

  private final ControlPort port;
  private final InetSocketAddress address;
  private final Blocks blocks;
  private final Spares spares = new Spares();

  TcpProbe(SparkEnv env, Settings settings) throws IOException {
    // Spark deletes its directories when the executor ends.
    Path folder = env.blockManager().diskBlockManager().localDirs()[0].toPath();
    ByteBuffer index = ByteBuffer.allocate(3 * Long.BYTES);
    index.putLong(0).putLong(SHORT).putLong(SHORT + Batch.MOST_BYTES);
    Files.write(folder.resolve(NAME + Part.INDEX), index.array());
    Files.write(folder.resolve(NAME + Part.DATA), new byte[SHORT + Batch.MOST_BYTES]);
    OwnerService service =
        new OwnerService(
            NAME,
            () -> new Card(0, Map.of(), List.of()),
            new Gatherer((shuffle, map, part) -> folder.resolve(NAME + part), new FileCache()),
            null,
            settings.timeout());
    port = new ControlPort(env.conf(), env.securityManager(), settings.timeout());
    address =
        InetSocketAddress.createUnresolved(
            env.blockManager().blockManagerId().host(),
            port.listen(Confs.bindAddress(env.blockManager()), settings.controlPort(), service));
    blocks = new Blocks(env.blockManager().blockManagerId(), new Shuffle(0, 1, false));
    blocks.add(0, 0, 0, SHORT);
    blocks.add(0, 0, 1, Batch.MOST_BYTES);
  }

  InetSocketAddress address() {
    return address;
  }

  /** Fetches each of a peer's blocks over and over, one at a time. */
  Pair.Speed measure(InetSocketAddress peer, Duration turn) throws IOException {
    try (RemoteOwner owner =
        new RemoteOwner(port.connect(peer.getHostString(), peer.getPort()), NAME)) {
      double unused = rate(owner, 0, turn);
      return new Pair.Speed(1e6 / rate(owner, 0, turn), Batch.MOST_BYTES * rate(owner, 1, turn));
    }
  }

  private double rate(RemoteOwner owner, int block, Duration turn) throws IOException {
    Request request = Request.of(blocks, block, block + 1);
    return new Reads(0, 1).rate(() -> spares.giveBack(owner.fetch(request, spares).bytes()), turn);
  }
}
