// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class timespec {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long tv_sec$offset = 0;
  static long tv_sec(Memory struct) { return struct.getLong(tv_sec$offset); }
  static void tv_sec(Memory struct, long value) { struct.setLong(tv_sec$offset, value); }

  static final long tv_nsec$offset = 8;
  static long tv_nsec(Memory struct) { return struct.getLong(tv_nsec$offset); }
  static void tv_nsec(Memory struct, long value) { struct.setLong(tv_nsec$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("tv_sec", tv_sec$offset, 8),
        new Member("tv_nsec", tv_nsec$offset, 8));
  }
}
