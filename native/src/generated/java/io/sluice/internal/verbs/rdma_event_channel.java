// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_event_channel {
  static final long SIZE = 4;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long fd$offset = 0;
  static int fd(Memory struct) { return struct.getInt(fd$offset); }
  static void fd(Memory struct, int value) { struct.setInt(fd$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("fd", fd$offset, 4));
  }
}
