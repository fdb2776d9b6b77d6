// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileIOParams {
  static final long SIZE = 64;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long mode$offset = 0;
  static int mode(Memory struct) { return struct.getInt(mode$offset); }
  static void mode(Memory struct, int value) { struct.setInt(mode$offset, value); }

  static final long u$offset = 8;
  static Memory u(Memory struct) { return struct.asSlice(u$offset, 32); }
  static final class u {
    static final long SIZE = 32;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long batch$offset = 0;
    static Memory batch(Memory struct) { return struct.asSlice(batch$offset, 32); }
    static final class batch {
      static final long SIZE = 32;
      static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
      static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
      static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

      static final long devPtr_base$offset = 0;
      static Memory devPtr_base(Memory struct) { return struct.getPointer(devPtr_base$offset); }
      static void devPtr_base(Memory struct, Memory value) { struct.setPointer(devPtr_base$offset, value); }

      static final long file_offset$offset = 8;
      static long file_offset(Memory struct) { return struct.getLong(file_offset$offset); }
      static void file_offset(Memory struct, long value) { struct.setLong(file_offset$offset, value); }

      static final long devPtr_offset$offset = 16;
      static long devPtr_offset(Memory struct) { return struct.getLong(devPtr_offset$offset); }
      static void devPtr_offset(Memory struct, long value) { struct.setLong(devPtr_offset$offset, value); }

      static final long size$offset = 24;
      static long size(Memory struct) { return struct.getLong(size$offset); }
      static void size(Memory struct, long value) { struct.setLong(size$offset, value); }

      static java.util.List<Member> members() {
        return java.util.List.of(
            new Member("devPtr_base", devPtr_base$offset, 8),
            new Member("file_offset", file_offset$offset, 8),
            new Member("devPtr_offset", devPtr_offset$offset, 8),
            new Member("size", size$offset, 8));
      }
    }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("batch", batch$offset, 32));
    }
  }

  static final long fh$offset = 40;
  static Memory fh(Memory struct) { return struct.getPointer(fh$offset); }
  static void fh(Memory struct, Memory value) { struct.setPointer(fh$offset, value); }

  static final long opcode$offset = 48;
  static int opcode(Memory struct) { return struct.getInt(opcode$offset); }
  static void opcode(Memory struct, int value) { struct.setInt(opcode$offset, value); }

  static final long cookie$offset = 56;
  static Memory cookie(Memory struct) { return struct.getPointer(cookie$offset); }
  static void cookie(Memory struct, Memory value) { struct.setPointer(cookie$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("mode", mode$offset, 4),
        new Member("u", u$offset, 32),
        new Member("fh", fh$offset, 8),
        new Member("opcode", opcode$offset, 4),
        new Member("cookie", cookie$offset, 8));
  }
}
