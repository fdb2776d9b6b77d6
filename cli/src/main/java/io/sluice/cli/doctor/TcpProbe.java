package io.sluice.cli.doctor;

import io.sluice.cli.ReadPattern;
import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Blocks;
import io.sluice.shuffle.internal.blocks.Request;
import io.sluice.shuffle.internal.blocks.Shuffle;
import io.sluice.shuffle.internal.blocks.Spares;
import io.sluice.shuffle.internal.blocks.Verification;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.spark.NodeEnv;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.apache.commons.io.FileUtils;
import org.apache.spark.storage.BlockManagerId;

/** Times {@code tcp} by a map output of a short and a long block, which every executor has. */
final class TcpProbe {
  private static final int SHORT = Long.BYTES;

  private final NodeEnv env;
  private final Blocks blocks;
  private final Spares spares = new Spares();

  TcpProbe(NodeEnv env, BlockManagerId self) throws IOException {
    this.env = env;
    ByteBuffer index = ByteBuffer.allocate(3 * Long.BYTES);
    write(Part.INDEX, index.putLong(0).putLong(SHORT).putLong(SHORT + Batch.MOST_BYTES).array());
    write(Part.DATA, new byte[SHORT + Batch.MOST_BYTES]);
    blocks = new Blocks(self, new Shuffle(0, 1, Verification.NONE));
    blocks.add(0, 0, 0, SHORT);
    blocks.add(0, 0, 1, Batch.MOST_BYTES);
  }

  /** Spark deletes its directories when the executor ends. */
  private void write(Part part, byte[] bytes) throws IOException {
    FileUtils.writeByteArrayToFile(env.filesIn(env.directories()).path(0, 0, part).toFile(), bytes);
  }

  /** Fetches each of a peer's blocks over and over, one at a time. */
  Pair.Speed measure(String executorId, Duration turn) throws IOException {
    try (RemoteOwner owner = env.connect(executorId)) {
      double unused = rate(owner, 0, turn);
      return new Pair.Speed(1e6 / rate(owner, 0, turn), Batch.MOST_BYTES * rate(owner, 1, turn));
    }
  }

  private double rate(RemoteOwner owner, int block, Duration turn) throws IOException {
    Request request = Request.of(blocks, block, block + 1);
    return new ReadPattern(0, 1)
        .rate(() -> spares.giveBack(owner.fetch(request, spares).bytes()), turn);
  }
}
