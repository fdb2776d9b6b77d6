// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_addr {
  static final long SIZE = 296;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long src_addr$offset = 0;
  static Memory src_addr(Memory struct) { return struct.asSlice(src_addr$offset, 16); }

  static final long src_sin$offset = 0;
  static Memory src_sin(Memory struct) { return struct.asSlice(src_sin$offset, 16); }

  static final long src_sin6$offset = 0;
  static Memory src_sin6(Memory struct) { return struct.asSlice(src_sin6$offset, 28); }

  static final long src_storage$offset = 0;
  static Memory src_storage(Memory struct) { return struct.asSlice(src_storage$offset, 128); }

  static final long dst_addr$offset = 128;
  static Memory dst_addr(Memory struct) { return struct.asSlice(dst_addr$offset, 16); }

  static final long dst_sin$offset = 128;
  static Memory dst_sin(Memory struct) { return struct.asSlice(dst_sin$offset, 16); }

  static final long dst_sin6$offset = 128;
  static Memory dst_sin6(Memory struct) { return struct.asSlice(dst_sin6$offset, 28); }

  static final long dst_storage$offset = 128;
  static Memory dst_storage(Memory struct) { return struct.asSlice(dst_storage$offset, 128); }

  static final long addr$offset = 256;
  static Memory addr(Memory struct) { return struct.asSlice(addr$offset, 40); }
  static final class addr {
    static final long SIZE = 40;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long ibaddr$offset = 0;
    static Memory ibaddr(Memory struct) { return struct.asSlice(ibaddr$offset, 40); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("ibaddr", ibaddr$offset, 40));
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("src_addr", src_addr$offset, 16),
        new Member("src_sin", src_sin$offset, 16),
        new Member("src_sin6", src_sin6$offset, 28),
        new Member("src_storage", src_storage$offset, 128),
        new Member("dst_addr", dst_addr$offset, 16),
        new Member("dst_sin", dst_sin$offset, 16),
        new Member("dst_sin6", dst_sin6$offset, 28),
        new Member("dst_storage", dst_storage$offset, 128),
        new Member("addr", addr$offset, 40));
  }
}
