// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileDescr_t {
  static final long SIZE = 24;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long type$offset = 0;
  static int type(Memory struct) { return struct.getInt(type$offset); }
  static void type(Memory struct, int value) { struct.setInt(type$offset, value); }

  static final long handle$offset = 8;
  static Memory handle(Memory struct) { return struct.asSlice(handle$offset, 8); }
  static final class handle {
    static final long SIZE = 8;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long fd$offset = 0;
    static int fd(Memory struct) { return struct.getInt(fd$offset); }
    static void fd(Memory struct, int value) { struct.setInt(fd$offset, value); }

    static final long handle$offset = 0;
    static Memory handle(Memory struct) { return struct.getPointer(handle$offset); }
    static void handle(Memory struct, Memory value) { struct.setPointer(handle$offset, value); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("fd", fd$offset, 4),
          new Member("handle", handle$offset, 8));
    }
  }

  static final long fs_ops$offset = 16;
  static Memory fs_ops(Memory struct) { return struct.getPointer(fs_ops$offset); }
  static void fs_ops(Memory struct, Memory value) { struct.setPointer(fs_ops$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("type", type$offset, 4),
        new Member("handle", handle$offset, 8),
        new Member("fs_ops", fs_ops$offset, 8));
  }
}
