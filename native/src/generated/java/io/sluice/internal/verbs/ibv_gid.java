// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_gid {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long global$offset = 0;
  static Memory global(Memory struct) { return struct.asSlice(global$offset, 16); }
  static final class global {
    static final long SIZE = 16;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long subnet_prefix$offset = 0;
    static long subnet_prefix(Memory struct) { return struct.getLong(subnet_prefix$offset); }
    static void subnet_prefix(Memory struct, long value) { struct.setLong(subnet_prefix$offset, value); }

    static final long interface_id$offset = 8;
    static long interface_id(Memory struct) { return struct.getLong(interface_id$offset); }
    static void interface_id(Memory struct, long value) { struct.setLong(interface_id$offset, value); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("subnet_prefix", subnet_prefix$offset, 8),
          new Member("interface_id", interface_id$offset, 8));
    }
  }

  static final long raw$offset = 0;
  static Memory raw(Memory struct) { return struct.asSlice(raw$offset, 16); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("global", global$offset, 16),
        new Member("raw", raw$offset, 16));
  }
}
