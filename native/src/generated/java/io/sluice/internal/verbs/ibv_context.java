// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_context {
  static final long SIZE = 328;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long device$offset = 0;
  static Memory device(Memory struct) { return struct.getPointer(device$offset); }
  static void device(Memory struct, Memory value) { struct.setPointer(device$offset, value); }

  static final long ops$offset = 8;
  static Memory ops(Memory struct) { return struct.asSlice(ops$offset, 256); }

  static final long cmd_fd$offset = 264;
  static int cmd_fd(Memory struct) { return struct.getInt(cmd_fd$offset); }
  static void cmd_fd(Memory struct, int value) { struct.setInt(cmd_fd$offset, value); }

  static final long async_fd$offset = 268;
  static int async_fd(Memory struct) { return struct.getInt(async_fd$offset); }
  static void async_fd(Memory struct, int value) { struct.setInt(async_fd$offset, value); }

  static final long num_comp_vectors$offset = 272;
  static int num_comp_vectors(Memory struct) { return struct.getInt(num_comp_vectors$offset); }
  static void num_comp_vectors(Memory struct, int value) { struct.setInt(num_comp_vectors$offset, value); }

  static final long mutex$offset = 280;
  static Memory mutex(Memory struct) { return struct.asSlice(mutex$offset, 40); }

  static final long abi_compat$offset = 320;
  static Memory abi_compat(Memory struct) { return struct.getPointer(abi_compat$offset); }
  static void abi_compat(Memory struct, Memory value) { struct.setPointer(abi_compat$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("device", device$offset, 8),
        new Member("ops", ops$offset, 256),
        new Member("cmd_fd", cmd_fd$offset, 4),
        new Member("async_fd", async_fd$offset, 4),
        new Member("num_comp_vectors", num_comp_vectors$offset, 4),
        new Member("mutex", mutex$offset, 40),
        new Member("abi_compat", abi_compat$offset, 8));
  }
}
