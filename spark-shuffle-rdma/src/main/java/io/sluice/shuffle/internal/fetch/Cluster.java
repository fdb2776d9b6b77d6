package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.ControlChannel;
import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.Unreadable;
import java.util.List;

/** What the fetch layer needs to know of the application around it. */
public interface Cluster {
  /** Reaches another executor; fails with {@code PEER_GONE} if it has left. */
  ControlChannel channelTo(String executorId) throws Unreadable;

  /** The shuffle files under an executor's directories. */
  OutputFiles filesIn(List<String> directories);
}
