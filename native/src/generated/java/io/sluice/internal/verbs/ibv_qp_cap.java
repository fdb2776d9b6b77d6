// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_qp_cap {
  static final long SIZE = 20;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long max_send_wr$offset = 0;
  static int max_send_wr(Memory struct) { return struct.getInt(max_send_wr$offset); }
  static void max_send_wr(Memory struct, int value) { struct.setInt(max_send_wr$offset, value); }

  static final long max_recv_wr$offset = 4;
  static int max_recv_wr(Memory struct) { return struct.getInt(max_recv_wr$offset); }
  static void max_recv_wr(Memory struct, int value) { struct.setInt(max_recv_wr$offset, value); }

  static final long max_send_sge$offset = 8;
  static int max_send_sge(Memory struct) { return struct.getInt(max_send_sge$offset); }
  static void max_send_sge(Memory struct, int value) { struct.setInt(max_send_sge$offset, value); }

  static final long max_recv_sge$offset = 12;
  static int max_recv_sge(Memory struct) { return struct.getInt(max_recv_sge$offset); }
  static void max_recv_sge(Memory struct, int value) { struct.setInt(max_recv_sge$offset, value); }

  static final long max_inline_data$offset = 16;
  static int max_inline_data(Memory struct) { return struct.getInt(max_inline_data$offset); }
  static void max_inline_data(Memory struct, int value) { struct.setInt(max_inline_data$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("max_send_wr", max_send_wr$offset, 4),
        new Member("max_recv_wr", max_recv_wr$offset, 4),
        new Member("max_send_sge", max_send_sge$offset, 4),
        new Member("max_recv_sge", max_recv_sge$offset, 4),
        new Member("max_inline_data", max_inline_data$offset, 4));
  }
}
