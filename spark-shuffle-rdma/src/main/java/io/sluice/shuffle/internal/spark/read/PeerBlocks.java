package io.sluice.shuffle.internal.spark.read;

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
import scala.jdk.javaapi.CollectionConverters;

/** The non-empty blocks that a task reads from one executor, as Spark lists them: map by map. */
record PeerBlocks(BlockManagerId address, List<Tuple3<BlockId, Object, Object>> blocks) {
  static PeerBlocks of(Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>> listed) {
    return new PeerBlocks(listed._1(), new ArrayList<>(CollectionConverters.asJava(listed._2())));
  }

  Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>> asSparkLists() {
    return new Tuple2<>(address, CollectionConverters.asScala(blocks));
  }

  int size() {
    return blocks.size();
  }

  ShuffleBlockId id(int block) {
    return (ShuffleBlockId) blocks.get(block)._1();
  }

  PeerBlocks slice(int from, int until) {
    return new PeerBlocks(address, blocks.subList(from, until));
  }

  Scan scan(Selection selection) {
    long[] mapIds = new long[size()];
    int[] blockCounts = new int[size()];
    int maps = 0;
    for (int block = 0; block < size(); block++) {
      long mapId = id(block).mapId();
      if (maps == 0 || mapIds[maps - 1] != mapId) {
        mapIds[maps++] = mapId;
      }
      blockCounts[maps - 1]++;
    }
    return new Scan(
        address.executorId(),
        selection,
        Arrays.copyOf(mapIds, maps),
        Arrays.copyOf(blockCounts, maps));
  }

  /**
   * Throws Spark's fetch failure for a block, which makes it run that map task again. Creating the
   * exception marks the current task as failed, so it is created here alone, and thrown at once.
   */
  RuntimeException fail(int block, String message, Throwable cause) {
    ShuffleBlockId id = id(block);
    int mapIndex = (Integer) blocks.get(block)._3();
    return ExceptionUtils.asRuntimeException(
        new FetchFailedException(
            address, id.shuffleId(), id.mapId(), mapIndex, id.reduceId(), message, cause));
  }
}
