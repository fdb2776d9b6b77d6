// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileIOEvents {
  static final long SIZE = 24;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long cookie$offset = 0;
  static Memory cookie(Memory struct) { return struct.getPointer(cookie$offset); }
  static void cookie(Memory struct, Memory value) { struct.setPointer(cookie$offset, value); }

  static final long status$offset = 8;
  static int status(Memory struct) { return struct.getInt(status$offset); }
  static void status(Memory struct, int value) { struct.setInt(status$offset, value); }

  static final long ret$offset = 16;
  static long ret(Memory struct) { return struct.getLong(ret$offset); }
  static void ret(Memory struct, long value) { struct.setLong(ret$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("cookie", cookie$offset, 8),
        new Member("status", status$offset, 4),
        new Member("ret", ret$offset, 8));
  }
}
