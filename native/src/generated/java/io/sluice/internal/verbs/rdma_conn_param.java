// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_conn_param {
  static final long SIZE = 24;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long private_data$offset = 0;
  static Memory private_data(Memory struct) { return struct.getPointer(private_data$offset); }
  static void private_data(Memory struct, Memory value) { struct.setPointer(private_data$offset, value); }

  static final long private_data_len$offset = 8;
  static byte private_data_len(Memory struct) { return struct.getByte(private_data_len$offset); }
  static void private_data_len(Memory struct, byte value) { struct.setByte(private_data_len$offset, value); }

  static final long responder_resources$offset = 9;
  static byte responder_resources(Memory struct) { return struct.getByte(responder_resources$offset); }
  static void responder_resources(Memory struct, byte value) { struct.setByte(responder_resources$offset, value); }

  static final long initiator_depth$offset = 10;
  static byte initiator_depth(Memory struct) { return struct.getByte(initiator_depth$offset); }
  static void initiator_depth(Memory struct, byte value) { struct.setByte(initiator_depth$offset, value); }

  static final long flow_control$offset = 11;
  static byte flow_control(Memory struct) { return struct.getByte(flow_control$offset); }
  static void flow_control(Memory struct, byte value) { struct.setByte(flow_control$offset, value); }

  static final long retry_count$offset = 12;
  static byte retry_count(Memory struct) { return struct.getByte(retry_count$offset); }
  static void retry_count(Memory struct, byte value) { struct.setByte(retry_count$offset, value); }

  static final long rnr_retry_count$offset = 13;
  static byte rnr_retry_count(Memory struct) { return struct.getByte(rnr_retry_count$offset); }
  static void rnr_retry_count(Memory struct, byte value) { struct.setByte(rnr_retry_count$offset, value); }

  static final long srq$offset = 14;
  static byte srq(Memory struct) { return struct.getByte(srq$offset); }
  static void srq(Memory struct, byte value) { struct.setByte(srq$offset, value); }

  static final long qp_num$offset = 16;
  static int qp_num(Memory struct) { return struct.getInt(qp_num$offset); }
  static void qp_num(Memory struct, int value) { struct.setInt(qp_num$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("private_data", private_data$offset, 8),
        new Member("private_data_len", private_data_len$offset, 1),
        new Member("responder_resources", responder_resources$offset, 1),
        new Member("initiator_depth", initiator_depth$offset, 1),
        new Member("flow_control", flow_control$offset, 1),
        new Member("retry_count", retry_count$offset, 1),
        new Member("rnr_retry_count", rnr_retry_count$offset, 1),
        new Member("srq", srq$offset, 1),
        new Member("qp_num", qp_num$offset, 4));
  }
}
