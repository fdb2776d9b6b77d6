package io.sluice.internal.linux;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/** The limit on memory that this process may lock, which covers all RDMA registrations together. */
public final class Memlock {
  private static final int CAP_IPC_LOCK = 14;
  private static final Path USER_NAMESPACE = Path.of("/proc/self/ns/user");

  /** The kernel gives the first one a fixed inode, {@code PROC_USER_INIT_INO}. */
  private static final Path FIRST_USER_NAMESPACE = Path.of("user:[" + 0xEFFFFFFDL + "]");

  private Memlock() {}

  /**
   * Whether this process has {@code CAP_IPC_LOCK}, under which the limit does not apply. The kernel
   * ignores one that is held only inside a user namespace, as in a rootless container.
   */
  public static boolean isWaived() throws IOException {
    if (Files.isSymbolicLink(USER_NAMESPACE)
        && !Files.readSymbolicLink(USER_NAMESPACE).equals(FIRST_USER_NAMESPACE)) {
      return false;
    }
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("CapEff:"))
        .anyMatch(
            line ->
                new BigInteger(line.substring("CapEff:".length()).strip(), 16)
                    .testBit(CAP_IPC_LOCK));
  }

  /** The soft limit in bytes, or empty if there is none. */
  public static OptionalLong limit() {
    try (Arena arena = new Arena()) {
      Memory limits = rlimit.allocate(arena);
      boolean known = LibC.getrlimit(LibC.RLIMIT_MEMLOCK, limits) == 0;
      long soft = rlimit.rlim_cur(limits);
      return known && soft >= 0 ? OptionalLong.of(soft) : OptionalLong.empty();
    }
  }
}
