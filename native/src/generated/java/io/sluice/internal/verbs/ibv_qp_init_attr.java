// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_qp_init_attr {
  static final long SIZE = 64;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long qp_context$offset = 0;
  static Memory qp_context(Memory struct) { return struct.getPointer(qp_context$offset); }
  static void qp_context(Memory struct, Memory value) { struct.setPointer(qp_context$offset, value); }

  static final long send_cq$offset = 8;
  static Memory send_cq(Memory struct) { return struct.getPointer(send_cq$offset); }
  static void send_cq(Memory struct, Memory value) { struct.setPointer(send_cq$offset, value); }

  static final long recv_cq$offset = 16;
  static Memory recv_cq(Memory struct) { return struct.getPointer(recv_cq$offset); }
  static void recv_cq(Memory struct, Memory value) { struct.setPointer(recv_cq$offset, value); }

  static final long srq$offset = 24;
  static Memory srq(Memory struct) { return struct.getPointer(srq$offset); }
  static void srq(Memory struct, Memory value) { struct.setPointer(srq$offset, value); }

  static final long cap$offset = 32;
  static Memory cap(Memory struct) { return struct.asSlice(cap$offset, 20); }

  static final long qp_type$offset = 52;
  static int qp_type(Memory struct) { return struct.getInt(qp_type$offset); }
  static void qp_type(Memory struct, int value) { struct.setInt(qp_type$offset, value); }

  static final long sq_sig_all$offset = 56;
  static int sq_sig_all(Memory struct) { return struct.getInt(sq_sig_all$offset); }
  static void sq_sig_all(Memory struct, int value) { struct.setInt(sq_sig_all$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("qp_context", qp_context$offset, 8),
        new Member("send_cq", send_cq$offset, 8),
        new Member("recv_cq", recv_cq$offset, 8),
        new Member("srq", srq$offset, 8),
        new Member("cap", cap$offset, 20),
        new Member("qp_type", qp_type$offset, 4),
        new Member("sq_sig_all", sq_sig_all$offset, 4));
  }
}
