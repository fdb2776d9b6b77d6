package io.sluice.shuffle.internal.spark.read;

import java.io.IOException;
import org.apache.spark.network.shuffle.checksum.Cause;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.ShuffleBlockId;

/** Keeps the checksums of the blocks that arrived from one peer, to find a corrupt one by them. */
final class Diagnosis {
  /** A corrupt length makes a decoder run on into later blocks; this is how far back to look. */
  private static final int SUSPECTS = 1024;

  private final ReduceTask task;
  private final PeerBlocks blocks;
  private final long[] received;

  Diagnosis(ReduceTask task, PeerBlocks blocks) {
    this.task = task;
    this.blocks = blocks;
    this.received = new long[blocks.size()];
  }

  void record(int block, long checksum) {
    received[block] = checksum;
  }

  /** Has the owner compare checksums as Spark does, and fails the task for the block at fault. */
  RuntimeException blame(int latest, IOException failure) {
    String algorithm = task.format().settings().checksumAlgorithm().orElse(null);
    if (algorithm != null) {
      for (int block = latest; block >= Math.max(0, latest - SUSPECTS); block--) {
        task.context().killTaskIfInterrupted();
        Cause cause = diagnose(block, algorithm);
        if (cause == Cause.DISK_ISSUE || cause == Cause.NETWORK_ISSUE) {
          return blocks.fail(
              block, "Block %s is corrupted due to %s".formatted(blocks.id(block), cause), failure);
        } else if (cause != Cause.CHECKSUM_VERIFY_PASS) {
          break;
        }
      }
    }
    return blocks.fail(
        latest, "Block %s cannot be decoded: %s".formatted(blocks.id(latest), failure), failure);
  }

  private Cause diagnose(int block, String algorithm) {
    BlockManagerId owner = blocks.address();
    ShuffleBlockId id = blocks.id(block);
    return task.env()
        .blockManager()
        .blockStoreClient()
        .diagnoseCorruption(
            owner.host(),
            owner.port(),
            owner.executorId(),
            id.shuffleId(),
            id.mapId(),
            id.reduceId(),
            received[block],
            algorithm);
  }
}
