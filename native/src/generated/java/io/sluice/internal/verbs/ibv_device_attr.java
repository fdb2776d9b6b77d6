// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_device_attr {
  static final long SIZE = 232;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long fw_ver$offset = 0;
  static Memory fw_ver(Memory struct) { return struct.asSlice(fw_ver$offset, 64); }

  static final long node_guid$offset = 64;
  static long node_guid(Memory struct) { return struct.getLong(node_guid$offset); }
  static void node_guid(Memory struct, long value) { struct.setLong(node_guid$offset, value); }

  static final long sys_image_guid$offset = 72;
  static long sys_image_guid(Memory struct) { return struct.getLong(sys_image_guid$offset); }
  static void sys_image_guid(Memory struct, long value) { struct.setLong(sys_image_guid$offset, value); }

  static final long max_mr_size$offset = 80;
  static long max_mr_size(Memory struct) { return struct.getLong(max_mr_size$offset); }
  static void max_mr_size(Memory struct, long value) { struct.setLong(max_mr_size$offset, value); }

  static final long page_size_cap$offset = 88;
  static long page_size_cap(Memory struct) { return struct.getLong(page_size_cap$offset); }
  static void page_size_cap(Memory struct, long value) { struct.setLong(page_size_cap$offset, value); }

  static final long vendor_id$offset = 96;
  static int vendor_id(Memory struct) { return struct.getInt(vendor_id$offset); }
  static void vendor_id(Memory struct, int value) { struct.setInt(vendor_id$offset, value); }

  static final long vendor_part_id$offset = 100;
  static int vendor_part_id(Memory struct) { return struct.getInt(vendor_part_id$offset); }
  static void vendor_part_id(Memory struct, int value) { struct.setInt(vendor_part_id$offset, value); }

  static final long hw_ver$offset = 104;
  static int hw_ver(Memory struct) { return struct.getInt(hw_ver$offset); }
  static void hw_ver(Memory struct, int value) { struct.setInt(hw_ver$offset, value); }

  static final long max_qp$offset = 108;
  static int max_qp(Memory struct) { return struct.getInt(max_qp$offset); }
  static void max_qp(Memory struct, int value) { struct.setInt(max_qp$offset, value); }

  static final long max_qp_wr$offset = 112;
  static int max_qp_wr(Memory struct) { return struct.getInt(max_qp_wr$offset); }
  static void max_qp_wr(Memory struct, int value) { struct.setInt(max_qp_wr$offset, value); }

  static final long device_cap_flags$offset = 116;
  static int device_cap_flags(Memory struct) { return struct.getInt(device_cap_flags$offset); }
  static void device_cap_flags(Memory struct, int value) { struct.setInt(device_cap_flags$offset, value); }

  static final long max_sge$offset = 120;
  static int max_sge(Memory struct) { return struct.getInt(max_sge$offset); }
  static void max_sge(Memory struct, int value) { struct.setInt(max_sge$offset, value); }

  static final long max_sge_rd$offset = 124;
  static int max_sge_rd(Memory struct) { return struct.getInt(max_sge_rd$offset); }
  static void max_sge_rd(Memory struct, int value) { struct.setInt(max_sge_rd$offset, value); }

  static final long max_cq$offset = 128;
  static int max_cq(Memory struct) { return struct.getInt(max_cq$offset); }
  static void max_cq(Memory struct, int value) { struct.setInt(max_cq$offset, value); }

  static final long max_cqe$offset = 132;
  static int max_cqe(Memory struct) { return struct.getInt(max_cqe$offset); }
  static void max_cqe(Memory struct, int value) { struct.setInt(max_cqe$offset, value); }

  static final long max_mr$offset = 136;
  static int max_mr(Memory struct) { return struct.getInt(max_mr$offset); }
  static void max_mr(Memory struct, int value) { struct.setInt(max_mr$offset, value); }

  static final long max_pd$offset = 140;
  static int max_pd(Memory struct) { return struct.getInt(max_pd$offset); }
  static void max_pd(Memory struct, int value) { struct.setInt(max_pd$offset, value); }

  static final long max_qp_rd_atom$offset = 144;
  static int max_qp_rd_atom(Memory struct) { return struct.getInt(max_qp_rd_atom$offset); }
  static void max_qp_rd_atom(Memory struct, int value) { struct.setInt(max_qp_rd_atom$offset, value); }

  static final long max_ee_rd_atom$offset = 148;
  static int max_ee_rd_atom(Memory struct) { return struct.getInt(max_ee_rd_atom$offset); }
  static void max_ee_rd_atom(Memory struct, int value) { struct.setInt(max_ee_rd_atom$offset, value); }

  static final long max_res_rd_atom$offset = 152;
  static int max_res_rd_atom(Memory struct) { return struct.getInt(max_res_rd_atom$offset); }
  static void max_res_rd_atom(Memory struct, int value) { struct.setInt(max_res_rd_atom$offset, value); }

  static final long max_qp_init_rd_atom$offset = 156;
  static int max_qp_init_rd_atom(Memory struct) { return struct.getInt(max_qp_init_rd_atom$offset); }
  static void max_qp_init_rd_atom(Memory struct, int value) { struct.setInt(max_qp_init_rd_atom$offset, value); }

  static final long max_ee_init_rd_atom$offset = 160;
  static int max_ee_init_rd_atom(Memory struct) { return struct.getInt(max_ee_init_rd_atom$offset); }
  static void max_ee_init_rd_atom(Memory struct, int value) { struct.setInt(max_ee_init_rd_atom$offset, value); }

  static final long atomic_cap$offset = 164;
  static int atomic_cap(Memory struct) { return struct.getInt(atomic_cap$offset); }
  static void atomic_cap(Memory struct, int value) { struct.setInt(atomic_cap$offset, value); }

  static final long max_ee$offset = 168;
  static int max_ee(Memory struct) { return struct.getInt(max_ee$offset); }
  static void max_ee(Memory struct, int value) { struct.setInt(max_ee$offset, value); }

  static final long max_rdd$offset = 172;
  static int max_rdd(Memory struct) { return struct.getInt(max_rdd$offset); }
  static void max_rdd(Memory struct, int value) { struct.setInt(max_rdd$offset, value); }

  static final long max_mw$offset = 176;
  static int max_mw(Memory struct) { return struct.getInt(max_mw$offset); }
  static void max_mw(Memory struct, int value) { struct.setInt(max_mw$offset, value); }

  static final long max_raw_ipv6_qp$offset = 180;
  static int max_raw_ipv6_qp(Memory struct) { return struct.getInt(max_raw_ipv6_qp$offset); }
  static void max_raw_ipv6_qp(Memory struct, int value) { struct.setInt(max_raw_ipv6_qp$offset, value); }

  static final long max_raw_ethy_qp$offset = 184;
  static int max_raw_ethy_qp(Memory struct) { return struct.getInt(max_raw_ethy_qp$offset); }
  static void max_raw_ethy_qp(Memory struct, int value) { struct.setInt(max_raw_ethy_qp$offset, value); }

  static final long max_mcast_grp$offset = 188;
  static int max_mcast_grp(Memory struct) { return struct.getInt(max_mcast_grp$offset); }
  static void max_mcast_grp(Memory struct, int value) { struct.setInt(max_mcast_grp$offset, value); }

  static final long max_mcast_qp_attach$offset = 192;
  static int max_mcast_qp_attach(Memory struct) { return struct.getInt(max_mcast_qp_attach$offset); }
  static void max_mcast_qp_attach(Memory struct, int value) { struct.setInt(max_mcast_qp_attach$offset, value); }

  static final long max_total_mcast_qp_attach$offset = 196;
  static int max_total_mcast_qp_attach(Memory struct) { return struct.getInt(max_total_mcast_qp_attach$offset); }
  static void max_total_mcast_qp_attach(Memory struct, int value) { struct.setInt(max_total_mcast_qp_attach$offset, value); }

  static final long max_ah$offset = 200;
  static int max_ah(Memory struct) { return struct.getInt(max_ah$offset); }
  static void max_ah(Memory struct, int value) { struct.setInt(max_ah$offset, value); }

  static final long max_fmr$offset = 204;
  static int max_fmr(Memory struct) { return struct.getInt(max_fmr$offset); }
  static void max_fmr(Memory struct, int value) { struct.setInt(max_fmr$offset, value); }

  static final long max_map_per_fmr$offset = 208;
  static int max_map_per_fmr(Memory struct) { return struct.getInt(max_map_per_fmr$offset); }
  static void max_map_per_fmr(Memory struct, int value) { struct.setInt(max_map_per_fmr$offset, value); }

  static final long max_srq$offset = 212;
  static int max_srq(Memory struct) { return struct.getInt(max_srq$offset); }
  static void max_srq(Memory struct, int value) { struct.setInt(max_srq$offset, value); }

  static final long max_srq_wr$offset = 216;
  static int max_srq_wr(Memory struct) { return struct.getInt(max_srq_wr$offset); }
  static void max_srq_wr(Memory struct, int value) { struct.setInt(max_srq_wr$offset, value); }

  static final long max_srq_sge$offset = 220;
  static int max_srq_sge(Memory struct) { return struct.getInt(max_srq_sge$offset); }
  static void max_srq_sge(Memory struct, int value) { struct.setInt(max_srq_sge$offset, value); }

  static final long max_pkeys$offset = 224;
  static short max_pkeys(Memory struct) { return struct.getShort(max_pkeys$offset); }
  static void max_pkeys(Memory struct, short value) { struct.setShort(max_pkeys$offset, value); }

  static final long local_ca_ack_delay$offset = 226;
  static byte local_ca_ack_delay(Memory struct) { return struct.getByte(local_ca_ack_delay$offset); }
  static void local_ca_ack_delay(Memory struct, byte value) { struct.setByte(local_ca_ack_delay$offset, value); }

  static final long phys_port_cnt$offset = 227;
  static byte phys_port_cnt(Memory struct) { return struct.getByte(phys_port_cnt$offset); }
  static void phys_port_cnt(Memory struct, byte value) { struct.setByte(phys_port_cnt$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("fw_ver", fw_ver$offset, 64),
        new Member("node_guid", node_guid$offset, 8),
        new Member("sys_image_guid", sys_image_guid$offset, 8),
        new Member("max_mr_size", max_mr_size$offset, 8),
        new Member("page_size_cap", page_size_cap$offset, 8),
        new Member("vendor_id", vendor_id$offset, 4),
        new Member("vendor_part_id", vendor_part_id$offset, 4),
        new Member("hw_ver", hw_ver$offset, 4),
        new Member("max_qp", max_qp$offset, 4),
        new Member("max_qp_wr", max_qp_wr$offset, 4),
        new Member("device_cap_flags", device_cap_flags$offset, 4),
        new Member("max_sge", max_sge$offset, 4),
        new Member("max_sge_rd", max_sge_rd$offset, 4),
        new Member("max_cq", max_cq$offset, 4),
        new Member("max_cqe", max_cqe$offset, 4),
        new Member("max_mr", max_mr$offset, 4),
        new Member("max_pd", max_pd$offset, 4),
        new Member("max_qp_rd_atom", max_qp_rd_atom$offset, 4),
        new Member("max_ee_rd_atom", max_ee_rd_atom$offset, 4),
        new Member("max_res_rd_atom", max_res_rd_atom$offset, 4),
        new Member("max_qp_init_rd_atom", max_qp_init_rd_atom$offset, 4),
        new Member("max_ee_init_rd_atom", max_ee_init_rd_atom$offset, 4),
        new Member("atomic_cap", atomic_cap$offset, 4),
        new Member("max_ee", max_ee$offset, 4),
        new Member("max_rdd", max_rdd$offset, 4),
        new Member("max_mw", max_mw$offset, 4),
        new Member("max_raw_ipv6_qp", max_raw_ipv6_qp$offset, 4),
        new Member("max_raw_ethy_qp", max_raw_ethy_qp$offset, 4),
        new Member("max_mcast_grp", max_mcast_grp$offset, 4),
        new Member("max_mcast_qp_attach", max_mcast_qp_attach$offset, 4),
        new Member("max_total_mcast_qp_attach", max_total_mcast_qp_attach$offset, 4),
        new Member("max_ah", max_ah$offset, 4),
        new Member("max_fmr", max_fmr$offset, 4),
        new Member("max_map_per_fmr", max_map_per_fmr$offset, 4),
        new Member("max_srq", max_srq$offset, 4),
        new Member("max_srq_wr", max_srq_wr$offset, 4),
        new Member("max_srq_sge", max_srq_sge$offset, 4),
        new Member("max_pkeys", max_pkeys$offset, 2),
        new Member("local_ca_ack_delay", local_ca_ack_delay$offset, 1),
        new Member("phys_port_cnt", phys_port_cnt$offset, 1));
  }
}
