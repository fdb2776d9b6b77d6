package io.sluice.shuffle.internal.spark.read;

import io.sluice.shuffle.internal.compat.Shuffles;
import io.sluice.shuffle.internal.fetch.BatchFeed;
import io.sluice.shuffle.internal.fetch.Fetcher;
import io.sluice.shuffle.internal.fetch.Scan;
import io.sluice.shuffle.internal.fetch.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.spark.Aggregator;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.shuffle.ShuffleReader;
import scala.Option;
import scala.Product2;
import scala.collection.Iterator;
import scala.math.Ordering;

/** Reads a task's blocks in batches, and combines and sorts the records as Spark's reader does. */
public final class BatchedReader<K, C> implements ShuffleReader<K, C> {
  private final ReduceTask task;
  private final Fetcher fetcher;
  private final Fallbacks fallbacks;
  private final List<PeerBlocks> peers = new ArrayList<>();

  public BatchedReader(ReduceTask task, Fetcher fetcher, Fallbacks fallbacks) {
    this.task = task;
    this.fetcher = fetcher;
    this.fallbacks = fallbacks;
    peers.addAll(BlockListing.of(task.request(), task.env().mapOutputTracker()));
    // Own blocks first, as they need no wire; then at random, or all tasks would meet at one peer.
    Collections.shuffle(peers, ThreadLocalRandom.current());
    peers.sort(
        Comparator.comparing(peer -> !peer.address().executorId().equals(task.env().executorId())));
  }

  @Override
  public Iterator<Product2<K, C>> read() {
    Selection selection = task.selection();
    List<Scan> scans = peers.stream().map(peer -> peer.scan(selection)).toList();
    OpenReaders readers = OpenReaders.join(task.context());
    BatchFeed feed = fetcher.open(scans, readers::batchBytes);
    Stopwatch waits = new Stopwatch(task.metrics()::incFetchWaitTime);
    Stopwatch requests = new Stopwatch(task.metrics()::incRemoteReqsDuration);
    List<PeerStream> streams =
        IntStream.range(0, peers.size())
            .mapToObj(
                i ->
                    new PeerStream(
                        task, peers.get(i), scans.get(i), feed, fallbacks, waits, requests))
            .toList();
    Iterator<Product2<Object, Object>> records =
        cast(cancellable(new Records(task, streams, readers)));
    ShuffleDependency<Object, Object, Object> dependency = cast(task.dependency());
    boolean asRead = dependency.aggregator().isEmpty() && dependency.keyOrdering().isEmpty();
    return cast(asRead ? records : cancellable(combineAndSort(records, dependency)));
  }

  private Iterator<?> combineAndSort(
      Iterator<Product2<Object, Object>> records,
      ShuffleDependency<Object, Object, Object> dependency) {
    Option<Aggregator<Object, Object, Object>> aggregator = dependency.aggregator();
    Option<Ordering<Object>> ordering = dependency.keyOrdering();
    if (ordering.isEmpty()) {
      return dependency.mapSideCombine()
          ? aggregator.get().combineCombinersByKey(records, task.context())
          : aggregator.get().combineValuesByKey(records, task.context());
    }
    if (dependency.mapSideCombine()) {
      var merge = aggregator.get().mergeCombiners();
      aggregator = Option.apply(new Aggregator<>(combined -> combined, merge, merge));
    }
    return Shuffles.sorter(task.context(), aggregator, ordering, dependency.serializer())
        .insertAllAndUpdateMetrics(records);
  }

  private <T> Iterator<T> cancellable(Iterator<T> iterator) {
    return new InterruptibleIterator<>(task.context(), iterator);
  }

  /** Spark's shuffle handles carry no types, so its own reader casts in the same places. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T cast(Object value) {
    return (T) value;
  }
}
