// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_route {
  static final long SIZE = 312;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long addr$offset = 0;
  static Memory addr(Memory struct) { return struct.asSlice(addr$offset, 296); }

  static final long path_rec$offset = 296;
  static Memory path_rec(Memory struct) { return struct.getPointer(path_rec$offset); }
  static void path_rec(Memory struct, Memory value) { struct.setPointer(path_rec$offset, value); }

  static final long num_paths$offset = 304;
  static int num_paths(Memory struct) { return struct.getInt(num_paths$offset); }
  static void num_paths(Memory struct, int value) { struct.setInt(num_paths$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("addr", addr$offset, 296),
        new Member("path_rec", path_rec$offset, 8),
        new Member("num_paths", num_paths$offset, 4));
  }
}
