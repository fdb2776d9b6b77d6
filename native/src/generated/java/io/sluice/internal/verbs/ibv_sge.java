// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_sge {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long addr$offset = 0;
  static long addr(Memory struct) { return struct.getLong(addr$offset); }
  static void addr(Memory struct, long value) { struct.setLong(addr$offset, value); }

  static final long length$offset = 8;
  static int length(Memory struct) { return struct.getInt(length$offset); }
  static void length(Memory struct, int value) { struct.setInt(length$offset, value); }

  static final long lkey$offset = 12;
  static int lkey(Memory struct) { return struct.getInt(lkey$offset); }
  static void lkey(Memory struct, int value) { struct.setInt(lkey$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("addr", addr$offset, 8),
        new Member("length", length$offset, 4),
        new Member("lkey", lkey$offset, 4));
  }
}
