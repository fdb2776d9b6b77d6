// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_port_attr {
  static final long SIZE = 52;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long state$offset = 0;
  static int state(Memory struct) { return struct.getInt(state$offset); }
  static void state(Memory struct, int value) { struct.setInt(state$offset, value); }

  static final long max_mtu$offset = 4;
  static int max_mtu(Memory struct) { return struct.getInt(max_mtu$offset); }
  static void max_mtu(Memory struct, int value) { struct.setInt(max_mtu$offset, value); }

  static final long active_mtu$offset = 8;
  static int active_mtu(Memory struct) { return struct.getInt(active_mtu$offset); }
  static void active_mtu(Memory struct, int value) { struct.setInt(active_mtu$offset, value); }

  static final long gid_tbl_len$offset = 12;
  static int gid_tbl_len(Memory struct) { return struct.getInt(gid_tbl_len$offset); }
  static void gid_tbl_len(Memory struct, int value) { struct.setInt(gid_tbl_len$offset, value); }

  static final long port_cap_flags$offset = 16;
  static int port_cap_flags(Memory struct) { return struct.getInt(port_cap_flags$offset); }
  static void port_cap_flags(Memory struct, int value) { struct.setInt(port_cap_flags$offset, value); }

  static final long max_msg_sz$offset = 20;
  static int max_msg_sz(Memory struct) { return struct.getInt(max_msg_sz$offset); }
  static void max_msg_sz(Memory struct, int value) { struct.setInt(max_msg_sz$offset, value); }

  static final long bad_pkey_cntr$offset = 24;
  static int bad_pkey_cntr(Memory struct) { return struct.getInt(bad_pkey_cntr$offset); }
  static void bad_pkey_cntr(Memory struct, int value) { struct.setInt(bad_pkey_cntr$offset, value); }

  static final long qkey_viol_cntr$offset = 28;
  static int qkey_viol_cntr(Memory struct) { return struct.getInt(qkey_viol_cntr$offset); }
  static void qkey_viol_cntr(Memory struct, int value) { struct.setInt(qkey_viol_cntr$offset, value); }

  static final long pkey_tbl_len$offset = 32;
  static short pkey_tbl_len(Memory struct) { return struct.getShort(pkey_tbl_len$offset); }
  static void pkey_tbl_len(Memory struct, short value) { struct.setShort(pkey_tbl_len$offset, value); }

  static final long lid$offset = 34;
  static short lid(Memory struct) { return struct.getShort(lid$offset); }
  static void lid(Memory struct, short value) { struct.setShort(lid$offset, value); }

  static final long sm_lid$offset = 36;
  static short sm_lid(Memory struct) { return struct.getShort(sm_lid$offset); }
  static void sm_lid(Memory struct, short value) { struct.setShort(sm_lid$offset, value); }

  static final long lmc$offset = 38;
  static byte lmc(Memory struct) { return struct.getByte(lmc$offset); }
  static void lmc(Memory struct, byte value) { struct.setByte(lmc$offset, value); }

  static final long max_vl_num$offset = 39;
  static byte max_vl_num(Memory struct) { return struct.getByte(max_vl_num$offset); }
  static void max_vl_num(Memory struct, byte value) { struct.setByte(max_vl_num$offset, value); }

  static final long sm_sl$offset = 40;
  static byte sm_sl(Memory struct) { return struct.getByte(sm_sl$offset); }
  static void sm_sl(Memory struct, byte value) { struct.setByte(sm_sl$offset, value); }

  static final long subnet_timeout$offset = 41;
  static byte subnet_timeout(Memory struct) { return struct.getByte(subnet_timeout$offset); }
  static void subnet_timeout(Memory struct, byte value) { struct.setByte(subnet_timeout$offset, value); }

  static final long init_type_reply$offset = 42;
  static byte init_type_reply(Memory struct) { return struct.getByte(init_type_reply$offset); }
  static void init_type_reply(Memory struct, byte value) { struct.setByte(init_type_reply$offset, value); }

  static final long active_width$offset = 43;
  static byte active_width(Memory struct) { return struct.getByte(active_width$offset); }
  static void active_width(Memory struct, byte value) { struct.setByte(active_width$offset, value); }

  static final long active_speed$offset = 44;
  static byte active_speed(Memory struct) { return struct.getByte(active_speed$offset); }
  static void active_speed(Memory struct, byte value) { struct.setByte(active_speed$offset, value); }

  static final long phys_state$offset = 45;
  static byte phys_state(Memory struct) { return struct.getByte(phys_state$offset); }
  static void phys_state(Memory struct, byte value) { struct.setByte(phys_state$offset, value); }

  static final long link_layer$offset = 46;
  static byte link_layer(Memory struct) { return struct.getByte(link_layer$offset); }
  static void link_layer(Memory struct, byte value) { struct.setByte(link_layer$offset, value); }

  static final long flags$offset = 47;
  static byte flags(Memory struct) { return struct.getByte(flags$offset); }
  static void flags(Memory struct, byte value) { struct.setByte(flags$offset, value); }

  static final long port_cap_flags2$offset = 48;
  static short port_cap_flags2(Memory struct) { return struct.getShort(port_cap_flags2$offset); }
  static void port_cap_flags2(Memory struct, short value) { struct.setShort(port_cap_flags2$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("state", state$offset, 4),
        new Member("max_mtu", max_mtu$offset, 4),
        new Member("active_mtu", active_mtu$offset, 4),
        new Member("gid_tbl_len", gid_tbl_len$offset, 4),
        new Member("port_cap_flags", port_cap_flags$offset, 4),
        new Member("max_msg_sz", max_msg_sz$offset, 4),
        new Member("bad_pkey_cntr", bad_pkey_cntr$offset, 4),
        new Member("qkey_viol_cntr", qkey_viol_cntr$offset, 4),
        new Member("pkey_tbl_len", pkey_tbl_len$offset, 2),
        new Member("lid", lid$offset, 2),
        new Member("sm_lid", sm_lid$offset, 2),
        new Member("lmc", lmc$offset, 1),
        new Member("max_vl_num", max_vl_num$offset, 1),
        new Member("sm_sl", sm_sl$offset, 1),
        new Member("subnet_timeout", subnet_timeout$offset, 1),
        new Member("init_type_reply", init_type_reply$offset, 1),
        new Member("active_width", active_width$offset, 1),
        new Member("active_speed", active_speed$offset, 1),
        new Member("phys_state", phys_state$offset, 1),
        new Member("link_layer", link_layer$offset, 1),
        new Member("flags", flags$offset, 1),
        new Member("port_cap_flags2", port_cap_flags2$offset, 2));
  }
}
