// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileError {
  static final long SIZE = 8;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long err$offset = 0;
  static int err(Memory struct) { return struct.getInt(err$offset); }
  static void err(Memory struct, int value) { struct.setInt(err$offset, value); }

  static final long cu_err$offset = 4;
  static int cu_err(Memory struct) { return struct.getInt(cu_err$offset); }
  static void cu_err(Memory struct, int value) { struct.setInt(cu_err$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("err", err$offset, 4),
        new Member("cu_err", cu_err$offset, 4));
  }
}
