package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Library;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The rdma-core libraries, and the devices that they see. */
public final class RdmaCore {
  /** The {@code ibv_device} is valid during the call alone. */
  interface Visitor<T> {
    T visit(String name, Memory device) throws IOException;
  }

  private static final Library VERBS = new Library("libibverbs.so.1");

  /** It links libibverbs, and so finds that one's functions too. */
  static final Library LIBRARY = new Library("librdmacm.so.1");

  private RdmaCore() {}

  /**
   * Lists the RDMA devices by name.
   *
   * @throws IOException with the remedy, if the libraries cannot be loaded
   */
  public static List<String> deviceNames() throws IOException {
    return eachDevice((name, unused) -> name);
  }

  static <T> List<T> eachDevice(Visitor<T> visitor) throws IOException {
    load();
    try (Arena arena = new Arena()) {
      Memory count = arena.allocate(Integer.BYTES);
      Memory devices = LibVerbs.ibv_get_device_list(count);
      if (devices.address() == 0) {
        return List.of(); // The kernel has no RDMA support.
      }
      try {
        List<T> results = new ArrayList<>();
        for (int i = 0; i < count.getInt(0); i++) {
          Memory device = devices.getPointer((long) i * Long.BYTES);
          results.add(visitor.visit(LibVerbs.ibv_get_device_name(device).getString(), device));
        }
        return results;
      } finally {
        LibVerbs.ibv_free_device_list(devices);
      }
    }
  }

  static void load() throws IOException {
    VERBS.require("libibverbs.so.1 cannot be loaded; install rdma-core");
    LIBRARY.require("librdmacm.so.1 cannot be loaded; install rdma-core");
  }
}
