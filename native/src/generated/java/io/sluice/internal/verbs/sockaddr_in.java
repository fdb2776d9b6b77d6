// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class sockaddr_in {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long sin_family$offset = 0;
  static short sin_family(Memory struct) { return struct.getShort(sin_family$offset); }
  static void sin_family(Memory struct, short value) { struct.setShort(sin_family$offset, value); }

  static final long sin_port$offset = 2;
  static short sin_port(Memory struct) { return struct.getShort(sin_port$offset); }
  static void sin_port(Memory struct, short value) { struct.setShort(sin_port$offset, value); }

  static final long sin_addr$offset = 4;
  static Memory sin_addr(Memory struct) { return struct.asSlice(sin_addr$offset, 4); }

  static final long sin_zero$offset = 8;
  static Memory sin_zero(Memory struct) { return struct.asSlice(sin_zero$offset, 8); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("sin_family", sin_family$offset, 2),
        new Member("sin_port", sin_port$offset, 2),
        new Member("sin_addr", sin_addr$offset, 4),
        new Member("sin_zero", sin_zero$offset, 8));
  }
}
