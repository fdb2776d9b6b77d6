package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.blocks.Batch;
import io.sluice.shuffle.internal.blocks.Blocks;
import io.sluice.shuffle.internal.blocks.Request;
import io.sluice.shuffle.internal.blocks.Unreadable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives one reader its batches, from all peers at once and as they arrive. A peer's blocks go down
 * one or two lanes, each with one request in flight, so a silent peer ties up little of the share.
 */
public final class Feed {
  static final long CANCEL_CHECK_MILLIS = 100;

  private final FetchQueue queue;
  private final ReadAhead.Share share;
  private final IntSupplier batchBytes;
  private final SizeCorrection correction;

  // The queue's threads touch these too, under this feed's lock.
  private final Deque<Request> idleLanes = new ArrayDeque<>();
  private final Deque<Batch> arrived = new ArrayDeque<>();
  private final List<Undelivered.Refusal> refusals = new ArrayList<>();
  private int inFlight;
  private @Nullable Throwable defect;

  private @Nullable LongBlock inProgress;
  private byte[] lent = {};

  /**
   * Starts to fetch, from the peers in the order given.
   *
   * @param batchBytes asked before each request. A reader of small batches has just one ahead.
   */
  public Feed(FetchQueue queue, List<Blocks> peers, ReadAhead.Share share, IntSupplier batchBytes) {
    this.queue = queue;
    this.share = share;
    this.batchBytes = batchBytes;
    this.correction = peers.isEmpty() ? new SizeCorrection() : queue.correction(peers.get(0));
    start(peers);
  }

  /** Starts to fetch what is left of one block. */
  public static Feed resuming(FetchQueue queue, Request rest, ReadAhead.Share share) {
    Feed feed = new Feed(queue, List.of(), share, () -> Batch.MOST_BYTES);
    synchronized (feed) {
      feed.idleLanes.add(rest);
      feed.askAhead();
    }
    return feed;
  }

  private synchronized void start(List<Blocks> peers) {
    List<Request> secondLanes = new ArrayList<>();
    for (Blocks blocks : peers) {
      Request all = Request.of(blocks, 0, blocks.size());
      Unreadable obstacle = queue.obstacle(blocks);
      if (obstacle != null) {
        refusals.add(new Undelivered.Refusal(all, obstacle));
      } else if (all.fitting(Batch.MOST_BYTES, correction.factor()).size() == all.size()
          // An executor's own come in the order of their maps, as in stock Spark.
          || queue.sources().isSelf(blocks.owner().executorId())) {
        idleLanes.add(all);
      } else {
        idleLanes.add(all.first(all.size() / 2));
        secondLanes.add(Request.of(blocks, all.size() / 2, all.size()));
      }
    }
    idleLanes.addAll(secondLanes);
    askAhead();
  }

  /**
   * Waits for the next batch, which is valid until the following call. The pieces of a long block
   * come in order, with nothing between them.
   *
   * @param checkCancelled runs while waiting, and throws to end the wait
   * @return null after the last
   * @throws Undelivered for blocks that it will not give; the next call goes on with the others
   */
  public @Nullable Batch take(Runnable checkCancelled) throws Undelivered, InterruptedException {
    queue.sources().spares().giveBack(lent);
    lent = new byte[0];
    LongBlock block = inProgress;
    inProgress = null;
    Batch batch = block != null ? block.take(checkCancelled) : takeArrived(checkCancelled);
    if (batch == null) {
      return null;
    }
    share.give(batch.request().mostBytes());
    if (batch.rest() > 0) {
      LongBlock rest = block != null ? block : new LongBlock(queue, share, batch);
      int bytes = batchBytes.getAsInt();
      rest.askAhead(bytes, window(bytes));
      inProgress = rest;
    }
    askAhead();
    lent = batch.bytes();
    return batch;
  }

  private synchronized @Nullable Batch takeArrived(Runnable checkCancelled)
      throws Undelivered, InterruptedException {
    while (true) {
      if (defect != null) {
        throw new IllegalStateException("Sluice could not fetch a batch", defect);
      }
      if (!refusals.isEmpty()) {
        Undelivered undelivered = new Undelivered(refusals);
        refusals.clear();
        throw undelivered;
      }
      if (!arrived.isEmpty() || (inFlight == 0 && idleLanes.isEmpty())) {
        return arrived.pollFirst();
      }
      wait(CANCEL_CHECK_MILLIS);
      checkCancelled.run();
    }
  }

  private long window(int bytes) {
    return bytes < Batch.MOST_BYTES ? 0 : share.window();
  }

  /** A third of the window is left for the pieces of a long block. */
  private synchronized void askAhead() {
    while (!idleLanes.isEmpty() && defect == null) {
      int bytes = batchBytes.getAsInt();
      Request request = idleLanes.getFirst().fitting(bytes, correction.factor());
      boolean needed = inFlight == 0 && arrived.isEmpty();
      if (!share.take(request.mostBytes(), window(bytes) / 3 * 2, needed)) {
        return;
      }
      Request lane = idleLanes.removeFirst();
      inFlight++;
      var unused =
          queue
              .submit(request, share)
              .whenComplete((batch, failure) -> arrive(lane, request, batch, failure));
    }
  }

  private synchronized void arrive(
      Request lane, Request request, @Nullable Batch batch, @Nullable Throwable failure) {
    inFlight--;
    if (batch != null) {
      arrived.addLast(batch);
      correction.learn(batch);
      if (batch.count() < lane.size()) {
        idleLanes.addLast(Request.of(lane.blocks(), lane.from() + batch.count(), lane.until()));
      }
    } else if (failure instanceof Unreadable cause) {
      share.give(request.mostBytes());
      refusals.add(new Undelivered.Refusal(lane, cause));
    } else {
      defect = failure;
    }
    notifyAll();
    askAhead();
  }
}
