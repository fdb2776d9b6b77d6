package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.linux.Memlock;
import io.sluice.internal.util.Sizes;
import java.io.IOException;
import java.util.OptionalLong;

/** Explains failures to lock memory, which registrations and queues both need. */
public final class MemlockErrors {
  private MemlockErrors() {}

  public static String explain(IOException failure) {
    OptionalLong limit = Memlock.limit();
    if (failure instanceof ErrnoException e && e.mayBeMemlock() && limit.isPresent()) {
      return ("%s: this process may lock only %s. Raise the executor's memlock limit (ulimit -l,"
              + " or LimitMEMLOCK in systemd), or lower spark.shuffle.rdma.pool.size")
          .formatted(failure.getMessage(), Sizes.format(limit.getAsLong()));
    }
    return String.valueOf(failure.getMessage());
  }
}
