// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_ud_param {
  static final long SIZE = 56;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long private_data$offset = 0;
  static Memory private_data(Memory struct) { return struct.getPointer(private_data$offset); }
  static void private_data(Memory struct, Memory value) { struct.setPointer(private_data$offset, value); }

  static final long private_data_len$offset = 8;
  static byte private_data_len(Memory struct) { return struct.getByte(private_data_len$offset); }
  static void private_data_len(Memory struct, byte value) { struct.setByte(private_data_len$offset, value); }

  static final long ah_attr$offset = 16;
  static Memory ah_attr(Memory struct) { return struct.asSlice(ah_attr$offset, 32); }

  static final long qp_num$offset = 48;
  static int qp_num(Memory struct) { return struct.getInt(qp_num$offset); }
  static void qp_num(Memory struct, int value) { struct.setInt(qp_num$offset, value); }

  static final long qkey$offset = 52;
  static int qkey(Memory struct) { return struct.getInt(qkey$offset); }
  static void qkey(Memory struct, int value) { struct.setInt(qkey$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("private_data", private_data$offset, 8),
        new Member("private_data_len", private_data_len$offset, 1),
        new Member("ah_attr", ah_attr$offset, 32),
        new Member("qp_num", qp_num$offset, 4),
        new Member("qkey", qkey$offset, 4));
  }
}
