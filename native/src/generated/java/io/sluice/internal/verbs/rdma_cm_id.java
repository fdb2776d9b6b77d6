// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_cm_id {
  static final long SIZE = 416;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long verbs$offset = 0;
  static Memory verbs(Memory struct) { return struct.getPointer(verbs$offset); }
  static void verbs(Memory struct, Memory value) { struct.setPointer(verbs$offset, value); }

  static final long channel$offset = 8;
  static Memory channel(Memory struct) { return struct.getPointer(channel$offset); }
  static void channel(Memory struct, Memory value) { struct.setPointer(channel$offset, value); }

  static final long context$offset = 16;
  static Memory context(Memory struct) { return struct.getPointer(context$offset); }
  static void context(Memory struct, Memory value) { struct.setPointer(context$offset, value); }

  static final long qp$offset = 24;
  static Memory qp(Memory struct) { return struct.getPointer(qp$offset); }
  static void qp(Memory struct, Memory value) { struct.setPointer(qp$offset, value); }

  static final long route$offset = 32;
  static Memory route(Memory struct) { return struct.asSlice(route$offset, 312); }

  static final long ps$offset = 344;
  static int ps(Memory struct) { return struct.getInt(ps$offset); }
  static void ps(Memory struct, int value) { struct.setInt(ps$offset, value); }

  static final long port_num$offset = 348;
  static byte port_num(Memory struct) { return struct.getByte(port_num$offset); }
  static void port_num(Memory struct, byte value) { struct.setByte(port_num$offset, value); }

  static final long event$offset = 352;
  static Memory event(Memory struct) { return struct.getPointer(event$offset); }
  static void event(Memory struct, Memory value) { struct.setPointer(event$offset, value); }

  static final long send_cq_channel$offset = 360;
  static Memory send_cq_channel(Memory struct) { return struct.getPointer(send_cq_channel$offset); }
  static void send_cq_channel(Memory struct, Memory value) { struct.setPointer(send_cq_channel$offset, value); }

  static final long send_cq$offset = 368;
  static Memory send_cq(Memory struct) { return struct.getPointer(send_cq$offset); }
  static void send_cq(Memory struct, Memory value) { struct.setPointer(send_cq$offset, value); }

  static final long recv_cq_channel$offset = 376;
  static Memory recv_cq_channel(Memory struct) { return struct.getPointer(recv_cq_channel$offset); }
  static void recv_cq_channel(Memory struct, Memory value) { struct.setPointer(recv_cq_channel$offset, value); }

  static final long recv_cq$offset = 384;
  static Memory recv_cq(Memory struct) { return struct.getPointer(recv_cq$offset); }
  static void recv_cq(Memory struct, Memory value) { struct.setPointer(recv_cq$offset, value); }

  static final long srq$offset = 392;
  static Memory srq(Memory struct) { return struct.getPointer(srq$offset); }
  static void srq(Memory struct, Memory value) { struct.setPointer(srq$offset, value); }

  static final long pd$offset = 400;
  static Memory pd(Memory struct) { return struct.getPointer(pd$offset); }
  static void pd(Memory struct, Memory value) { struct.setPointer(pd$offset, value); }

  static final long qp_type$offset = 408;
  static int qp_type(Memory struct) { return struct.getInt(qp_type$offset); }
  static void qp_type(Memory struct, int value) { struct.setInt(qp_type$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("verbs", verbs$offset, 8),
        new Member("channel", channel$offset, 8),
        new Member("context", context$offset, 8),
        new Member("qp", qp$offset, 8),
        new Member("route", route$offset, 312),
        new Member("ps", ps$offset, 4),
        new Member("port_num", port_num$offset, 1),
        new Member("event", event$offset, 8),
        new Member("send_cq_channel", send_cq_channel$offset, 8),
        new Member("send_cq", send_cq$offset, 8),
        new Member("recv_cq_channel", recv_cq_channel$offset, 8),
        new Member("recv_cq", recv_cq$offset, 8),
        new Member("srq", srq$offset, 8),
        new Member("pd", pd$offset, 8),
        new Member("qp_type", qp_type$offset, 4));
  }
}
