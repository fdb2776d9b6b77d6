// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class __pthread_internal_list {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long __prev$offset = 0;
  static Memory __prev(Memory struct) { return struct.getPointer(__prev$offset); }
  static void __prev(Memory struct, Memory value) { struct.setPointer(__prev$offset, value); }

  static final long __next$offset = 8;
  static Memory __next(Memory struct) { return struct.getPointer(__next$offset); }
  static void __next(Memory struct, Memory value) { struct.setPointer(__next$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("__prev", __prev$offset, 8),
        new Member("__next", __next$offset, 8));
  }
}
