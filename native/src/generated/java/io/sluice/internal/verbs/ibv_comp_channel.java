// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_comp_channel {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long context$offset = 0;
  static Memory context(Memory struct) { return struct.getPointer(context$offset); }
  static void context(Memory struct, Memory value) { struct.setPointer(context$offset, value); }

  static final long fd$offset = 8;
  static int fd(Memory struct) { return struct.getInt(fd$offset); }
  static void fd(Memory struct, int value) { struct.setInt(fd$offset, value); }

  static final long refcnt$offset = 12;
  static int refcnt(Memory struct) { return struct.getInt(refcnt$offset); }
  static void refcnt(Memory struct, int value) { struct.setInt(refcnt$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("context", context$offset, 8),
        new Member("fd", fd$offset, 4),
        new Member("refcnt", refcnt$offset, 4));
  }
}
