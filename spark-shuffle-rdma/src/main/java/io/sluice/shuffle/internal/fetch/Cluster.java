package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import java.io.IOException;
import java.util.List;

/** What the fetch layer needs to know of the application around it. */
public interface Cluster {
  /** The name of the route that every transport needs. */
  String CONTROL = "control";

  /** Reaches an executor, or this one; fails with {@code PEER_GONE} if it has left. */
  RemoteOwner connect(String executorId) throws IOException;

  /** The shuffle files under an executor's directories. */
  OutputFiles filesIn(List<String> directories);

  /** Says that several peers in a row did not answer on a transport, or on {@link #CONTROL}. */
  void reportSilence(String route);
}
