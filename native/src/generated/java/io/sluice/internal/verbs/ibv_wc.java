// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_wc {
  static final long SIZE = 48;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long wr_id$offset = 0;
  static long wr_id(Memory struct) { return struct.getLong(wr_id$offset); }
  static void wr_id(Memory struct, long value) { struct.setLong(wr_id$offset, value); }

  static final long status$offset = 8;
  static int status(Memory struct) { return struct.getInt(status$offset); }
  static void status(Memory struct, int value) { struct.setInt(status$offset, value); }

  static final long opcode$offset = 12;
  static int opcode(Memory struct) { return struct.getInt(opcode$offset); }
  static void opcode(Memory struct, int value) { struct.setInt(opcode$offset, value); }

  static final long vendor_err$offset = 16;
  static int vendor_err(Memory struct) { return struct.getInt(vendor_err$offset); }
  static void vendor_err(Memory struct, int value) { struct.setInt(vendor_err$offset, value); }

  static final long byte_len$offset = 20;
  static int byte_len(Memory struct) { return struct.getInt(byte_len$offset); }
  static void byte_len(Memory struct, int value) { struct.setInt(byte_len$offset, value); }

  static final long imm_data$offset = 24;
  static int imm_data(Memory struct) { return struct.getInt(imm_data$offset); }
  static void imm_data(Memory struct, int value) { struct.setInt(imm_data$offset, value); }

  static final long invalidated_rkey$offset = 24;
  static int invalidated_rkey(Memory struct) { return struct.getInt(invalidated_rkey$offset); }
  static void invalidated_rkey(Memory struct, int value) { struct.setInt(invalidated_rkey$offset, value); }

  static final long qp_num$offset = 28;
  static int qp_num(Memory struct) { return struct.getInt(qp_num$offset); }
  static void qp_num(Memory struct, int value) { struct.setInt(qp_num$offset, value); }

  static final long src_qp$offset = 32;
  static int src_qp(Memory struct) { return struct.getInt(src_qp$offset); }
  static void src_qp(Memory struct, int value) { struct.setInt(src_qp$offset, value); }

  static final long wc_flags$offset = 36;
  static int wc_flags(Memory struct) { return struct.getInt(wc_flags$offset); }
  static void wc_flags(Memory struct, int value) { struct.setInt(wc_flags$offset, value); }

  static final long pkey_index$offset = 40;
  static short pkey_index(Memory struct) { return struct.getShort(pkey_index$offset); }
  static void pkey_index(Memory struct, short value) { struct.setShort(pkey_index$offset, value); }

  static final long slid$offset = 42;
  static short slid(Memory struct) { return struct.getShort(slid$offset); }
  static void slid(Memory struct, short value) { struct.setShort(slid$offset, value); }

  static final long sl$offset = 44;
  static byte sl(Memory struct) { return struct.getByte(sl$offset); }
  static void sl(Memory struct, byte value) { struct.setByte(sl$offset, value); }

  static final long dlid_path_bits$offset = 45;
  static byte dlid_path_bits(Memory struct) { return struct.getByte(dlid_path_bits$offset); }
  static void dlid_path_bits(Memory struct, byte value) { struct.setByte(dlid_path_bits$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("wr_id", wr_id$offset, 8),
        new Member("status", status$offset, 4),
        new Member("opcode", opcode$offset, 4),
        new Member("vendor_err", vendor_err$offset, 4),
        new Member("byte_len", byte_len$offset, 4),
        new Member("imm_data", imm_data$offset, 4),
        new Member("invalidated_rkey", invalidated_rkey$offset, 4),
        new Member("qp_num", qp_num$offset, 4),
        new Member("src_qp", src_qp$offset, 4),
        new Member("wc_flags", wc_flags$offset, 4),
        new Member("pkey_index", pkey_index$offset, 2),
        new Member("slid", slid$offset, 2),
        new Member("sl", sl$offset, 1),
        new Member("dlid_path_bits", dlid_path_bits$offset, 1));
  }
}
