package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.internal.verbs.CompletionChannel;
import io.sluice.internal.verbs.CompletionQueue;
import io.sluice.internal.verbs.EventChannel;
import io.sluice.internal.verbs.QueuePair;
import java.io.IOException;

/** The native objects of one reading connection. It has channels of its own to sleep on. */
record Connection(
    EventChannel events,
    CompletionChannel notifications,
    CompletionQueue completions,
    QueuePair queuePair)
    implements AutoCloseable {

  /** The queue pair's state in words, to explain a failure. */
  String describe() {
    try {
      return queuePair.query().toString();
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    }
  }

  @Override
  public void close() {
    events.close();
    notifications.close();
  }
}
