package io.sluice.shuffle.internal.spark.read;

import io.sluice.shuffle.internal.compat.Scalas;
import io.sluice.shuffle.internal.fetch.Scan;
import io.sluice.shuffle.internal.fetch.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.ShuffleBlockId;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Seq;

/** The non-empty blocks that a task reads from one executor, map by map. */
final class PeerBlocks {
  private final BlockManagerId address;
  private final int shuffleId;
  private long[] mapIds = new long[16];
  private int[] mapIndexes = new int[16];
  private int[] partitions = new int[16];
  private long[] estimates = new long[16];
  private int size;

  PeerBlocks(BlockManagerId address, int shuffleId) {
    this.address = address;
    this.shuffleId = shuffleId;
  }

  /** Adds a block, with the size that its map status gives. */
  void add(long mapId, int mapIndex, int partition, long estimate) {
    if (size == mapIds.length) {
      mapIds = Arrays.copyOf(mapIds, 4 * size);
      mapIndexes = Arrays.copyOf(mapIndexes, 4 * size);
      partitions = Arrays.copyOf(partitions, 4 * size);
      estimates = Arrays.copyOf(estimates, 4 * size);
    }
    mapIds[size] = mapId;
    mapIndexes[size] = mapIndex;
    partitions[size] = partition;
    estimates[size++] = estimate;
  }

  Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>> asSparkLists() {
    List<Tuple3<BlockId, Object, Object>> blocks = new ArrayList<>();
    for (int block = 0; block < size; block++) {
      blocks.add(new Tuple3<>(id(block), estimates[block], mapIndexes[block]));
    }
    return new Tuple2<>(address, Scalas.asScala(blocks));
  }

  BlockManagerId address() {
    return address;
  }

  int size() {
    return size;
  }

  ShuffleBlockId id(int block) {
    return new ShuffleBlockId(shuffleId, mapIds[block], partitions[block]);
  }

  PeerBlocks slice(int from, int until) {
    PeerBlocks slice = new PeerBlocks(address, shuffleId);
    for (int block = from; block < until; block++) {
      slice.add(mapIds[block], mapIndexes[block], partitions[block], estimates[block]);
    }
    return slice;
  }

  Scan scan(Selection selection) {
    long[] outputs = new long[size];
    int[] blockCounts = new int[size];
    int maps = 0;
    for (int block = 0; block < size; block++) {
      if (maps == 0 || outputs[maps - 1] != mapIds[block]) {
        outputs[maps++] = mapIds[block];
      }
      blockCounts[maps - 1]++;
    }
    return new Scan(
        address.executorId(),
        selection,
        Arrays.copyOf(outputs, maps),
        Arrays.copyOf(blockCounts, maps));
  }

  /**
   * Throws Spark's fetch failure for a block, which makes it run that map task again. Creating the
   * exception marks the current task as failed, so it is created here alone, and thrown at once.
   */
  RuntimeException fail(int block, String message, Throwable cause) {
    return ExceptionUtils.<RuntimeException>rethrow(
        new FetchFailedException(
            address,
            shuffleId,
            mapIds[block],
            mapIndexes[block],
            partitions[block],
            message,
            cause));
  }
}
