// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class sockaddr {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long sa_family$offset = 0;
  static short sa_family(Memory struct) { return struct.getShort(sa_family$offset); }
  static void sa_family(Memory struct, short value) { struct.setShort(sa_family$offset, value); }

  static final long sa_data$offset = 2;
  static Memory sa_data(Memory struct) { return struct.asSlice(sa_data$offset, 14); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("sa_family", sa_family$offset, 2),
        new Member("sa_data", sa_data$offset, 14));
  }
}
