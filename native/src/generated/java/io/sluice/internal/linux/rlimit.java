// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.linux;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rlimit {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long rlim_cur$offset = 0;
  static long rlim_cur(Memory struct) { return struct.getLong(rlim_cur$offset); }
  static void rlim_cur(Memory struct, long value) { struct.setLong(rlim_cur$offset, value); }

  static final long rlim_max$offset = 8;
  static long rlim_max(Memory struct) { return struct.getLong(rlim_max$offset); }
  static void rlim_max(Memory struct, long value) { struct.setLong(rlim_max$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("rlim_cur", rlim_cur$offset, 8),
        new Member("rlim_max", rlim_max$offset, 8));
  }
}
