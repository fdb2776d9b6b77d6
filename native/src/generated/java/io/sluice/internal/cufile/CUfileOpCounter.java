// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileOpCounter {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long ok$offset = 0;
  static long ok(Memory struct) { return struct.getLong(ok$offset); }
  static void ok(Memory struct, long value) { struct.setLong(ok$offset, value); }

  static final long err$offset = 8;
  static long err(Memory struct) { return struct.getLong(err$offset); }
  static void err(Memory struct, long value) { struct.setLong(err$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("ok", ok$offset, 8),
        new Member("err", err$offset, 8));
  }
}
