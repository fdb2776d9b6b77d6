package io.sluice.shuffle.internal.spark.read;

import io.sluice.shuffle.internal.compat.Scalas;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import java.io.InputStream;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.executor.TempShuffleReadMetrics;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.ShuffleBlockFetcherIterator;
import org.apache.spark.util.SystemClock;
import scala.Function2;
import scala.Tuple2;

/** Spark's own fetcher, set up as Spark's reader sets it up. */
final class StockFetch {
  private StockFetch() {}

  /** The decoded streams of some blocks. */
  static scala.collection.Iterator<Tuple2<BlockId, InputStream>> decoded(
      ReduceTask task, List<PeerBlocks> blocks) {
    SerializerManager serializers = task.env().serializerManager();
    return fetch(
        task,
        blocks,
        serializers::wrapStream,
        new CountingMetrics(task.metrics(), task.traffic()),
        task.joinsNeighbours());
  }

  /** The bytes of one block as they are stored. The task's metrics have counted it already. */
  static InputStream raw(ReduceTask task, PeerBlocks block) {
    return fetch(task, List.of(block), (unused, in) -> in, new TempShuffleReadMetrics(), false)
        .next()
        ._2();
  }

  private static scala.collection.Iterator<Tuple2<BlockId, InputStream>> fetch(
      ReduceTask task,
      List<PeerBlocks> blocks,
      Function2<BlockId, InputStream, InputStream> decode,
      ShuffleReadMetricsReporter metrics,
      boolean joinNeighbours) {
    SparkEnv env = task.env();
    SparkConf conf = env.conf();
    var entries = SparkSettings.ENTRIES;
    return new ShuffleBlockFetcherIterator(
            task.context(),
            env.blockManager().blockStoreClient(),
            env.blockManager(),
            env.mapOutputTracker(),
            Scalas.asScala(blocks.stream().map(PeerBlocks::asSparkLists).iterator()),
            decode,
            (Long) conf.get(entries.REDUCER_MAX_SIZE_IN_FLIGHT()) << 20,
            (Integer) conf.get(entries.REDUCER_MAX_REQS_IN_FLIGHT()),
            (Integer) conf.get(entries.REDUCER_MAX_BLOCKS_IN_FLIGHT_PER_ADDRESS()),
            (Long) conf.get(entries.MAX_REMOTE_BLOCK_SIZE_FETCH_TO_MEM()),
            (Integer) conf.get(entries.SHUFFLE_MAX_ATTEMPTS_ON_NETTY_OOM()),
            (Boolean) conf.get(entries.SHUFFLE_DETECT_CORRUPT()),
            (Boolean) conf.get(entries.SHUFFLE_DETECT_CORRUPT_MEMORY()),
            (Boolean) conf.get(entries.SHUFFLE_CHECKSUM_ENABLED()),
            conf.get(entries.SHUFFLE_CHECKSUM_ALGORITHM()),
            metrics,
            joinNeighbours,
            new SystemClock())
        .toCompletionIterator();
  }
}
