// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_send_wr {
  static final long SIZE = 128;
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

  static final long opcode$offset = 28;
  static int opcode(Memory struct) { return struct.getInt(opcode$offset); }
  static void opcode(Memory struct, int value) { struct.setInt(opcode$offset, value); }

  static final long send_flags$offset = 32;
  static int send_flags(Memory struct) { return struct.getInt(send_flags$offset); }
  static void send_flags(Memory struct, int value) { struct.setInt(send_flags$offset, value); }

  static final long imm_data$offset = 36;
  static int imm_data(Memory struct) { return struct.getInt(imm_data$offset); }
  static void imm_data(Memory struct, int value) { struct.setInt(imm_data$offset, value); }

  static final long invalidate_rkey$offset = 36;
  static int invalidate_rkey(Memory struct) { return struct.getInt(invalidate_rkey$offset); }
  static void invalidate_rkey(Memory struct, int value) { struct.setInt(invalidate_rkey$offset, value); }

  static final long wr$offset = 40;
  static Memory wr(Memory struct) { return struct.asSlice(wr$offset, 32); }
  static final class wr {
    static final long SIZE = 32;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long atomic$offset = 0;
    static Memory atomic(Memory struct) { return struct.asSlice(atomic$offset, 32); }
    static final class atomic {
      static final long SIZE = 32;
      static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
      static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
      static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

      static final long remote_addr$offset = 0;
      static long remote_addr(Memory struct) { return struct.getLong(remote_addr$offset); }
      static void remote_addr(Memory struct, long value) { struct.setLong(remote_addr$offset, value); }

      static final long compare_add$offset = 8;
      static long compare_add(Memory struct) { return struct.getLong(compare_add$offset); }
      static void compare_add(Memory struct, long value) { struct.setLong(compare_add$offset, value); }

      static final long swap$offset = 16;
      static long swap(Memory struct) { return struct.getLong(swap$offset); }
      static void swap(Memory struct, long value) { struct.setLong(swap$offset, value); }

      static final long rkey$offset = 24;
      static int rkey(Memory struct) { return struct.getInt(rkey$offset); }
      static void rkey(Memory struct, int value) { struct.setInt(rkey$offset, value); }

      static java.util.List<Member> members() {
        return java.util.List.of(
            new Member("remote_addr", remote_addr$offset, 8),
            new Member("compare_add", compare_add$offset, 8),
            new Member("swap", swap$offset, 8),
            new Member("rkey", rkey$offset, 4));
      }
    }

    static final long rdma$offset = 0;
    static Memory rdma(Memory struct) { return struct.asSlice(rdma$offset, 16); }
    static final class rdma {
      static final long SIZE = 16;
      static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
      static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
      static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

      static final long remote_addr$offset = 0;
      static long remote_addr(Memory struct) { return struct.getLong(remote_addr$offset); }
      static void remote_addr(Memory struct, long value) { struct.setLong(remote_addr$offset, value); }

      static final long rkey$offset = 8;
      static int rkey(Memory struct) { return struct.getInt(rkey$offset); }
      static void rkey(Memory struct, int value) { struct.setInt(rkey$offset, value); }

      static java.util.List<Member> members() {
        return java.util.List.of(
            new Member("remote_addr", remote_addr$offset, 8),
            new Member("rkey", rkey$offset, 4));
      }
    }

    static final long ud$offset = 0;
    static Memory ud(Memory struct) { return struct.asSlice(ud$offset, 16); }
    static final class ud {
      static final long SIZE = 16;
      static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
      static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
      static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

      static final long ah$offset = 0;
      static Memory ah(Memory struct) { return struct.getPointer(ah$offset); }
      static void ah(Memory struct, Memory value) { struct.setPointer(ah$offset, value); }

      static final long remote_qpn$offset = 8;
      static int remote_qpn(Memory struct) { return struct.getInt(remote_qpn$offset); }
      static void remote_qpn(Memory struct, int value) { struct.setInt(remote_qpn$offset, value); }

      static final long remote_qkey$offset = 12;
      static int remote_qkey(Memory struct) { return struct.getInt(remote_qkey$offset); }
      static void remote_qkey(Memory struct, int value) { struct.setInt(remote_qkey$offset, value); }

      static java.util.List<Member> members() {
        return java.util.List.of(
            new Member("ah", ah$offset, 8),
            new Member("remote_qpn", remote_qpn$offset, 4),
            new Member("remote_qkey", remote_qkey$offset, 4));
      }
    }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("atomic", atomic$offset, 32),
          new Member("rdma", rdma$offset, 16),
          new Member("ud", ud$offset, 16));
    }
  }

  static final long qp_type$offset = 72;
  static Memory qp_type(Memory struct) { return struct.asSlice(qp_type$offset, 4); }
  static final class qp_type {
    static final long SIZE = 4;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long xrc$offset = 0;
    static Memory xrc(Memory struct) { return struct.asSlice(xrc$offset, 4); }
    static final class xrc {
      static final long SIZE = 4;
      static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
      static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
      static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

      static final long remote_srqn$offset = 0;
      static int remote_srqn(Memory struct) { return struct.getInt(remote_srqn$offset); }
      static void remote_srqn(Memory struct, int value) { struct.setInt(remote_srqn$offset, value); }

      static java.util.List<Member> members() {
        return java.util.List.of(
            new Member("remote_srqn", remote_srqn$offset, 4));
      }
    }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("xrc", xrc$offset, 4));
    }
  }

  static final long bind_mw$offset = 80;
  static Memory bind_mw(Memory struct) { return struct.asSlice(bind_mw$offset, 48); }
  static final class bind_mw {
    static final long SIZE = 48;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long mw$offset = 0;
    static Memory mw(Memory struct) { return struct.getPointer(mw$offset); }
    static void mw(Memory struct, Memory value) { struct.setPointer(mw$offset, value); }

    static final long rkey$offset = 8;
    static int rkey(Memory struct) { return struct.getInt(rkey$offset); }
    static void rkey(Memory struct, int value) { struct.setInt(rkey$offset, value); }

    static final long bind_info$offset = 16;
    static Memory bind_info(Memory struct) { return struct.asSlice(bind_info$offset, 32); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("mw", mw$offset, 8),
          new Member("rkey", rkey$offset, 4),
          new Member("bind_info", bind_info$offset, 32));
    }
  }

  static final long tso$offset = 80;
  static Memory tso(Memory struct) { return struct.asSlice(tso$offset, 16); }
  static final class tso {
    static final long SIZE = 16;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long hdr$offset = 0;
    static Memory hdr(Memory struct) { return struct.getPointer(hdr$offset); }
    static void hdr(Memory struct, Memory value) { struct.setPointer(hdr$offset, value); }

    static final long hdr_sz$offset = 8;
    static short hdr_sz(Memory struct) { return struct.getShort(hdr_sz$offset); }
    static void hdr_sz(Memory struct, short value) { struct.setShort(hdr_sz$offset, value); }

    static final long mss$offset = 10;
    static short mss(Memory struct) { return struct.getShort(mss$offset); }
    static void mss(Memory struct, short value) { struct.setShort(mss$offset, value); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("hdr", hdr$offset, 8),
          new Member("hdr_sz", hdr_sz$offset, 2),
          new Member("mss", mss$offset, 2));
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("wr_id", wr_id$offset, 8),
        new Member("next", next$offset, 8),
        new Member("sg_list", sg_list$offset, 8),
        new Member("num_sge", num_sge$offset, 4),
        new Member("opcode", opcode$offset, 4),
        new Member("send_flags", send_flags$offset, 4),
        new Member("imm_data", imm_data$offset, 4),
        new Member("invalidate_rkey", invalidate_rkey$offset, 4),
        new Member("wr", wr$offset, 32),
        new Member("qp_type", qp_type$offset, 4),
        new Member("bind_mw", bind_mw$offset, 48),
        new Member("tso", tso$offset, 16));
  }
}
