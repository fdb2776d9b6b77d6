// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class cufileRDMAInfo {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long version$offset = 0;
  static int version(Memory struct) { return struct.getInt(version$offset); }
  static void version(Memory struct, int value) { struct.setInt(version$offset, value); }

  static final long desc_len$offset = 4;
  static int desc_len(Memory struct) { return struct.getInt(desc_len$offset); }
  static void desc_len(Memory struct, int value) { struct.setInt(desc_len$offset, value); }

  static final long desc_str$offset = 8;
  static Memory desc_str(Memory struct) { return struct.getPointer(desc_str$offset); }
  static void desc_str(Memory struct, Memory value) { struct.setPointer(desc_str$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("version", version$offset, 4),
        new Member("desc_len", desc_len$offset, 4),
        new Member("desc_str", desc_str$offset, 8));
  }
}
