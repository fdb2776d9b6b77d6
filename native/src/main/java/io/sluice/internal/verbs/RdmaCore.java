package io.sluice.internal.verbs;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.List;

/** The rdma-core libraries, and the devices that they see. */
public final class RdmaCore {
  /** The {@code ibv_device} is valid during the call alone. */
  interface Visitor<T> {
    T visit(String name, MemorySegment device) throws IOException;
  }

  private RdmaCore() {}

  /**
   * Lists the RDMA devices by name.
   *
   * @throws IOException with the remedy, if the libraries cannot be loaded
   */
  public static List<String> deviceNames() throws IOException {
    return eachDevice((name, _) -> name);
  }

  static <T> List<T> eachDevice(Visitor<T> visitor) throws IOException {
    load();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocate(JAVA_INT);
      MemorySegment devices = LibVerbs.ibv_get_device_list(count);
      if (devices.address() == 0) {
        return List.of(); // The kernel has no RDMA support.
      }
      try {
        List<T> results = new ArrayList<>();
        for (int i = 0; i < count.get(JAVA_INT, 0); i++) {
          MemorySegment device = devices.getAtIndex(ADDRESS, i);
          results.add(visitor.visit(LibVerbs.ibv_get_device_name(device).getString(0), device));
        }
        return results;
      } finally {
        LibVerbs.ibv_free_device_list(devices);
      }
    }
  }

  /** Loads the libraries ahead of the bindings, whose static initializer could not explain. */
  @SuppressWarnings("restricted")
  static void load() throws IOException {
    for (String library : List.of("libibverbs.so.1", "librdmacm.so.1")) {
      try {
        var _ = SymbolLookup.libraryLookup(library, Arena.global());
      } catch (IllegalArgumentException e) {
        throw new IOException(library + " cannot be loaded; install rdma-core", e);
      }
    }
  }
}
