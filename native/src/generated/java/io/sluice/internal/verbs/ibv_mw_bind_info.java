// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_mw_bind_info {
  static final long SIZE = 32;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long mr$offset = 0;
  static Memory mr(Memory struct) { return struct.getPointer(mr$offset); }
  static void mr(Memory struct, Memory value) { struct.setPointer(mr$offset, value); }

  static final long addr$offset = 8;
  static long addr(Memory struct) { return struct.getLong(addr$offset); }
  static void addr(Memory struct, long value) { struct.setLong(addr$offset, value); }

  static final long length$offset = 16;
  static long length(Memory struct) { return struct.getLong(length$offset); }
  static void length(Memory struct, long value) { struct.setLong(length$offset, value); }

  static final long mw_access_flags$offset = 24;
  static int mw_access_flags(Memory struct) { return struct.getInt(mw_access_flags$offset); }
  static void mw_access_flags(Memory struct, int value) { struct.setInt(mw_access_flags$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("mr", mr$offset, 8),
        new Member("addr", addr$offset, 8),
        new Member("length", length$offset, 8),
        new Member("mw_access_flags", mw_access_flags$offset, 4));
  }
}
