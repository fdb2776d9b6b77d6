// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class in_addr {
  static final long SIZE = 4;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long s_addr$offset = 0;
  static int s_addr(Memory struct) { return struct.getInt(s_addr$offset); }
  static void s_addr(Memory struct, int value) { struct.setInt(s_addr$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("s_addr", s_addr$offset, 4));
  }
}
