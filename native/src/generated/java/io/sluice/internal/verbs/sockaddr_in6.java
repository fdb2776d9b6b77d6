// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class sockaddr_in6 {
  static final long SIZE = 28;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long sin6_family$offset = 0;
  static short sin6_family(Memory struct) { return struct.getShort(sin6_family$offset); }
  static void sin6_family(Memory struct, short value) { struct.setShort(sin6_family$offset, value); }

  static final long sin6_port$offset = 2;
  static short sin6_port(Memory struct) { return struct.getShort(sin6_port$offset); }
  static void sin6_port(Memory struct, short value) { struct.setShort(sin6_port$offset, value); }

  static final long sin6_flowinfo$offset = 4;
  static int sin6_flowinfo(Memory struct) { return struct.getInt(sin6_flowinfo$offset); }
  static void sin6_flowinfo(Memory struct, int value) { struct.setInt(sin6_flowinfo$offset, value); }

  static final long sin6_addr$offset = 8;
  static Memory sin6_addr(Memory struct) { return struct.asSlice(sin6_addr$offset, 16); }

  static final long sin6_scope_id$offset = 24;
  static int sin6_scope_id(Memory struct) { return struct.getInt(sin6_scope_id$offset); }
  static void sin6_scope_id(Memory struct, int value) { struct.setInt(sin6_scope_id$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("sin6_family", sin6_family$offset, 2),
        new Member("sin6_port", sin6_port$offset, 2),
        new Member("sin6_flowinfo", sin6_flowinfo$offset, 4),
        new Member("sin6_addr", sin6_addr$offset, 16),
        new Member("sin6_scope_id", sin6_scope_id$offset, 4));
  }
}
