// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_qp_attr {
  static final long SIZE = 144;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long qp_state$offset = 0;
  static int qp_state(Memory struct) { return struct.getInt(qp_state$offset); }
  static void qp_state(Memory struct, int value) { struct.setInt(qp_state$offset, value); }

  static final long cur_qp_state$offset = 4;
  static int cur_qp_state(Memory struct) { return struct.getInt(cur_qp_state$offset); }
  static void cur_qp_state(Memory struct, int value) { struct.setInt(cur_qp_state$offset, value); }

  static final long path_mtu$offset = 8;
  static int path_mtu(Memory struct) { return struct.getInt(path_mtu$offset); }
  static void path_mtu(Memory struct, int value) { struct.setInt(path_mtu$offset, value); }

  static final long path_mig_state$offset = 12;
  static int path_mig_state(Memory struct) { return struct.getInt(path_mig_state$offset); }
  static void path_mig_state(Memory struct, int value) { struct.setInt(path_mig_state$offset, value); }

  static final long qkey$offset = 16;
  static int qkey(Memory struct) { return struct.getInt(qkey$offset); }
  static void qkey(Memory struct, int value) { struct.setInt(qkey$offset, value); }

  static final long rq_psn$offset = 20;
  static int rq_psn(Memory struct) { return struct.getInt(rq_psn$offset); }
  static void rq_psn(Memory struct, int value) { struct.setInt(rq_psn$offset, value); }

  static final long sq_psn$offset = 24;
  static int sq_psn(Memory struct) { return struct.getInt(sq_psn$offset); }
  static void sq_psn(Memory struct, int value) { struct.setInt(sq_psn$offset, value); }

  static final long dest_qp_num$offset = 28;
  static int dest_qp_num(Memory struct) { return struct.getInt(dest_qp_num$offset); }
  static void dest_qp_num(Memory struct, int value) { struct.setInt(dest_qp_num$offset, value); }

  static final long qp_access_flags$offset = 32;
  static int qp_access_flags(Memory struct) { return struct.getInt(qp_access_flags$offset); }
  static void qp_access_flags(Memory struct, int value) { struct.setInt(qp_access_flags$offset, value); }

  static final long cap$offset = 36;
  static Memory cap(Memory struct) { return struct.asSlice(cap$offset, 20); }

  static final long ah_attr$offset = 56;
  static Memory ah_attr(Memory struct) { return struct.asSlice(ah_attr$offset, 32); }

  static final long alt_ah_attr$offset = 88;
  static Memory alt_ah_attr(Memory struct) { return struct.asSlice(alt_ah_attr$offset, 32); }

  static final long pkey_index$offset = 120;
  static short pkey_index(Memory struct) { return struct.getShort(pkey_index$offset); }
  static void pkey_index(Memory struct, short value) { struct.setShort(pkey_index$offset, value); }

  static final long alt_pkey_index$offset = 122;
  static short alt_pkey_index(Memory struct) { return struct.getShort(alt_pkey_index$offset); }
  static void alt_pkey_index(Memory struct, short value) { struct.setShort(alt_pkey_index$offset, value); }

  static final long en_sqd_async_notify$offset = 124;
  static byte en_sqd_async_notify(Memory struct) { return struct.getByte(en_sqd_async_notify$offset); }
  static void en_sqd_async_notify(Memory struct, byte value) { struct.setByte(en_sqd_async_notify$offset, value); }

  static final long sq_draining$offset = 125;
  static byte sq_draining(Memory struct) { return struct.getByte(sq_draining$offset); }
  static void sq_draining(Memory struct, byte value) { struct.setByte(sq_draining$offset, value); }

  static final long max_rd_atomic$offset = 126;
  static byte max_rd_atomic(Memory struct) { return struct.getByte(max_rd_atomic$offset); }
  static void max_rd_atomic(Memory struct, byte value) { struct.setByte(max_rd_atomic$offset, value); }

  static final long max_dest_rd_atomic$offset = 127;
  static byte max_dest_rd_atomic(Memory struct) { return struct.getByte(max_dest_rd_atomic$offset); }
  static void max_dest_rd_atomic(Memory struct, byte value) { struct.setByte(max_dest_rd_atomic$offset, value); }

  static final long min_rnr_timer$offset = 128;
  static byte min_rnr_timer(Memory struct) { return struct.getByte(min_rnr_timer$offset); }
  static void min_rnr_timer(Memory struct, byte value) { struct.setByte(min_rnr_timer$offset, value); }

  static final long port_num$offset = 129;
  static byte port_num(Memory struct) { return struct.getByte(port_num$offset); }
  static void port_num(Memory struct, byte value) { struct.setByte(port_num$offset, value); }

  static final long timeout$offset = 130;
  static byte timeout(Memory struct) { return struct.getByte(timeout$offset); }
  static void timeout(Memory struct, byte value) { struct.setByte(timeout$offset, value); }

  static final long retry_cnt$offset = 131;
  static byte retry_cnt(Memory struct) { return struct.getByte(retry_cnt$offset); }
  static void retry_cnt(Memory struct, byte value) { struct.setByte(retry_cnt$offset, value); }

  static final long rnr_retry$offset = 132;
  static byte rnr_retry(Memory struct) { return struct.getByte(rnr_retry$offset); }
  static void rnr_retry(Memory struct, byte value) { struct.setByte(rnr_retry$offset, value); }

  static final long alt_port_num$offset = 133;
  static byte alt_port_num(Memory struct) { return struct.getByte(alt_port_num$offset); }
  static void alt_port_num(Memory struct, byte value) { struct.setByte(alt_port_num$offset, value); }

  static final long alt_timeout$offset = 134;
  static byte alt_timeout(Memory struct) { return struct.getByte(alt_timeout$offset); }
  static void alt_timeout(Memory struct, byte value) { struct.setByte(alt_timeout$offset, value); }

  static final long rate_limit$offset = 136;
  static int rate_limit(Memory struct) { return struct.getInt(rate_limit$offset); }
  static void rate_limit(Memory struct, int value) { struct.setInt(rate_limit$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("qp_state", qp_state$offset, 4),
        new Member("cur_qp_state", cur_qp_state$offset, 4),
        new Member("path_mtu", path_mtu$offset, 4),
        new Member("path_mig_state", path_mig_state$offset, 4),
        new Member("qkey", qkey$offset, 4),
        new Member("rq_psn", rq_psn$offset, 4),
        new Member("sq_psn", sq_psn$offset, 4),
        new Member("dest_qp_num", dest_qp_num$offset, 4),
        new Member("qp_access_flags", qp_access_flags$offset, 4),
        new Member("cap", cap$offset, 20),
        new Member("ah_attr", ah_attr$offset, 32),
        new Member("alt_ah_attr", alt_ah_attr$offset, 32),
        new Member("pkey_index", pkey_index$offset, 2),
        new Member("alt_pkey_index", alt_pkey_index$offset, 2),
        new Member("en_sqd_async_notify", en_sqd_async_notify$offset, 1),
        new Member("sq_draining", sq_draining$offset, 1),
        new Member("max_rd_atomic", max_rd_atomic$offset, 1),
        new Member("max_dest_rd_atomic", max_dest_rd_atomic$offset, 1),
        new Member("min_rnr_timer", min_rnr_timer$offset, 1),
        new Member("port_num", port_num$offset, 1),
        new Member("timeout", timeout$offset, 1),
        new Member("retry_cnt", retry_cnt$offset, 1),
        new Member("rnr_retry", rnr_retry$offset, 1),
        new Member("alt_port_num", alt_port_num$offset, 1),
        new Member("alt_timeout", alt_timeout$offset, 1),
        new Member("rate_limit", rate_limit$offset, 4));
  }
}
