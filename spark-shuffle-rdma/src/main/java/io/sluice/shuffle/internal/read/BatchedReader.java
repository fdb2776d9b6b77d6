package io.sluice.shuffle.internal.read;

import io.sluice.shuffle.internal.collect.CollectorFactory;
import io.sluice.shuffle.internal.protocol.BlockList;
import io.sluice.shuffle.internal.read.fetch.FetchQueue;
import io.sluice.shuffle.internal.read.fetch.ReadAhead;
import io.sluice.shuffle.internal.read.fetch.TaskFetcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.shuffle.ShuffleReader;
import scala.Product2;
import scala.collection.Iterator;

/** Reads a task's blocks in batches, and combines and sorts the records as Spark's reader does. */
public final class BatchedReader<K, C> implements ShuffleReader<K, C> {
  private final ReduceTask task;
  private final FetchQueue queue;
  private final Fallbacks fallbacks;
  private final List<BlockList> peers = new ArrayList<>();

  public BatchedReader(ReduceTask task, FetchQueue queue, Fallbacks fallbacks) {
    this.task = task;
    this.queue = queue;
    this.fallbacks = fallbacks;
    peers.addAll(
        BlockListing.of(task.request(), task.env().mapOutputTracker(), task.verification()));
    // Own blocks first, as they need no wire; then at random, or all tasks would meet at one peer.
    Collections.shuffle(peers, ThreadLocalRandom.current());
    peers.sort(
        Comparator.comparing(peer -> !peer.owner().executorId().equals(task.env().executorId())));
  }

  @Override
  public Iterator<Product2<K, C>> read() {
    OpenReaders readers = OpenReaders.join(task.context());
    ReadAhead.Share share = queue.readAhead().newShare(task.mostBytesInFlight());
    readers.closeWithTask(share);
    TaskFetcher taskFetcher = new TaskFetcher(queue, peers, share, readers::batchBytes);
    BlockStream blocks =
        new BlockStream(task, taskFetcher, fallbacks, new BlockChecksum(task, queue, readers));
    Iterator<Product2<Object, Object>> records =
        cast(cancellable(new RecordIterator(task, blocks, readers, share)));
    ShuffleDependency<?, ?, ?> dependency = task.dependency();
    if (dependency.aggregator().isEmpty() && dependency.keyOrdering().isEmpty()) {
      return cast(records);
    }
    CollectorFactory collecting =
        new CollectorFactory(task.context(), task.format().settings(), dependency);
    return cast(cancellable(collecting.reduce(records)));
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
