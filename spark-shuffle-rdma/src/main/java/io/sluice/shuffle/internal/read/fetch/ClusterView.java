package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.net.tcp.BlockClient;
import io.sluice.shuffle.internal.store.OutputFiles;
import java.io.IOException;
import java.util.List;

/** What the fetch layer needs to know of the application around it. */
public interface ClusterView {
  /** The name of the route that every transport needs. */
  String CONTROL = "control";

  /** Reaches an executor, or this one; fails with {@code PEER_GONE} if it has left. */
  BlockClient connect(String executorId) throws IOException;

  /** The shuffle files under an executor's directories. */
  OutputFiles filesIn(List<String> directories);

  /** Says that several peers in a row did not answer on a transport, or on {@link #CONTROL}. */
  void reportSilence(String route);
}
