package io.sluice.internal.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/** The limit on memory that this process may lock, which covers all RDMA registrations together. */
public final class Memlock {
  private Memlock() {}

  /** The soft limit in bytes, or empty if there is none. */
  public static OptionalLong limit() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment limits = rlimit.allocate(arena);
      boolean known = LibC.getrlimit(LibC.RLIMIT_MEMLOCK(), limits) == 0;
      long soft = rlimit.rlim_cur(limits);
      return known && soft >= 0 ? OptionalLong.of(soft) : OptionalLong.empty();
    }
  }
}
