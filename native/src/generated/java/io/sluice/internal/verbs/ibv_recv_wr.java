// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_recv_wr {
  static final long SIZE = 32;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long wr_id$offset = 0;
  static long wr_id(Memory struct) { return struct.getLong(wr_id$offset); }
  static void wr_id(Memory struct, long value) { struct.setLong(wr_id$offset, value); }

  static final long next$offset = 8;
  static Memory next(Memory struct) { return struct.getPointer(next$offset); }
  static void next(Memory struct, Memory value) { struct.setPointer(next$offset, value); }

  static final long sg_list$offset = 16;
  static Memory sg_list(Memory struct) { return struct.getPointer(sg_list$offset); }
  static void sg_list(Memory struct, Memory value) { struct.setPointer(sg_list$offset, value); }

  static final long num_sge$offset = 24;
  static int num_sge(Memory struct) { return struct.getInt(num_sge$offset); }
  static void num_sge(Memory struct, int value) { struct.setInt(num_sge$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("wr_id", wr_id$offset, 8),
        new Member("next", next$offset, 8),
        new Member("sg_list", sg_list$offset, 8),
        new Member("num_sge", num_sge$offset, 4));
  }
}
