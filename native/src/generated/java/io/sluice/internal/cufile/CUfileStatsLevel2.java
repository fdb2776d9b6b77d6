// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileStatsLevel2 {
  static final long SIZE = 1024;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long basic$offset = 0;
  static Memory basic(Memory struct) { return struct.asSlice(basic$offset, 512); }

  static final long read_size_kb_hist$offset = 512;
  static Memory read_size_kb_hist(Memory struct) { return struct.asSlice(read_size_kb_hist$offset, 256); }

  static final long write_size_kb_hist$offset = 768;
  static Memory write_size_kb_hist(Memory struct) { return struct.asSlice(write_size_kb_hist$offset, 256); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("basic", basic$offset, 512),
        new Member("read_size_kb_hist", read_size_kb_hist$offset, 256),
        new Member("write_size_kb_hist", write_size_kb_hist$offset, 256));
  }
}
