// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_mr {
  static final long SIZE = 48;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long context$offset = 0;
  static Memory context(Memory struct) { return struct.getPointer(context$offset); }
  static void context(Memory struct, Memory value) { struct.setPointer(context$offset, value); }

  static final long pd$offset = 8;
  static Memory pd(Memory struct) { return struct.getPointer(pd$offset); }
  static void pd(Memory struct, Memory value) { struct.setPointer(pd$offset, value); }

  static final long addr$offset = 16;
  static Memory addr(Memory struct) { return struct.getPointer(addr$offset); }
  static void addr(Memory struct, Memory value) { struct.setPointer(addr$offset, value); }

  static final long length$offset = 24;
  static long length(Memory struct) { return struct.getLong(length$offset); }
  static void length(Memory struct, long value) { struct.setLong(length$offset, value); }

  static final long handle$offset = 32;
  static int handle(Memory struct) { return struct.getInt(handle$offset); }
  static void handle(Memory struct, int value) { struct.setInt(handle$offset, value); }

  static final long lkey$offset = 36;
  static int lkey(Memory struct) { return struct.getInt(lkey$offset); }
  static void lkey(Memory struct, int value) { struct.setInt(lkey$offset, value); }

  static final long rkey$offset = 40;
  static int rkey(Memory struct) { return struct.getInt(rkey$offset); }
  static void rkey(Memory struct, int value) { struct.setInt(rkey$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("context", context$offset, 8),
        new Member("pd", pd$offset, 8),
        new Member("addr", addr$offset, 8),
        new Member("length", length$offset, 8),
        new Member("handle", handle$offset, 4),
        new Member("lkey", lkey$offset, 4),
        new Member("rkey", rkey$offset, 4));
  }
}
