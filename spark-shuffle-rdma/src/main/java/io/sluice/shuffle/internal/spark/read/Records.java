package io.sluice.shuffle.internal.spark.read;

import io.sluice.shuffle.internal.spark.RowFormat;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.storage.BlockId;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** A task's records: those of each peer in turn, then those that were left to Spark's fetcher. */
final class Records extends AbstractIterator<Tuple2<Object, Object>> {
  private final ReduceTask task;
  private final SerializerInstance serializer;
  private final @Nullable RowFormat rows;
  private final OpenReaders readers;
  private final Deque<PeerStream> peers;
  private final List<PeerBlocks> leftovers = new ArrayList<>();
  private @Nullable DecodedStream open;
  private @Nullable Iterator<Tuple2<BlockId, InputStream>> fetchedBySpark;
  private Iterator<Tuple2<Object, Object>> current = Iterator.empty();
  private boolean finished;

  Records(ReduceTask task, List<PeerStream> peers, OpenReaders readers) {
    this.readers = readers;
    this.task = task;
    this.serializer = task.dependency().serializer().newInstance();
    this.rows = task.format().shortCut(task.dependency()).orElse(null);
    this.peers = new ArrayDeque<>(peers);
  }

  @Override
  public boolean hasNext() {
    while (!current.hasNext()) {
      InputStream next = finished ? null : nextStream();
      if (next == null) {
        finish();
        return false;
      }
      // Spark's fetcher has its own ways with a stream's end and its faults.
      current =
          rows != null && open != null
              ? rows.decoder(task.dependency().serializer(), next, peers.getFirst()::corrupt)
              : serializer.deserializeStream(next).asKeyValueIterator();
    }
    return true;
  }

  @Override
  public Tuple2<Object, Object> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Tuple2<Object, Object> record = current.next();
    task.metrics().incRecordsRead(1);
    return record;
  }

  private @Nullable InputStream nextStream() {
    if (open != null) {
      peers.getFirst().checkConsumed();
      open.close();
      open = null;
    }
    for (; !peers.isEmpty(); peers.removeFirst()) {
      PeerStream peer = peers.getFirst();
      if (peer.nextBlock()) {
        open = new DecodedStream(peer, task, readers);
        return open;
      }
      if (peer.rest().size() > 0) {
        leftovers.add(peer.rest());
      }
    }
    if (fetchedBySpark == null && !leftovers.isEmpty()) {
      fetchedBySpark = StockFetch.decoded(task, leftovers);
    }
    return fetchedBySpark != null && fetchedBySpark.hasNext() ? fetchedBySpark.next()._2() : null;
  }

  private void finish() {
    if (!finished) {
      finished = true;
      readers.leave();
      current = Iterator.empty();
      task.context().taskMetrics().mergeShuffleReadMetrics();
    }
  }
}
