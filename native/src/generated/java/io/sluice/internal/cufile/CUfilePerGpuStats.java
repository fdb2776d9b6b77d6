// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfilePerGpuStats {
  static final long SIZE = 248;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long uuid$offset = 0;
  static Memory uuid(Memory struct) { return struct.asSlice(uuid$offset, 16); }

  static final long read_bytes$offset = 16;
  static long read_bytes(Memory struct) { return struct.getLong(read_bytes$offset); }
  static void read_bytes(Memory struct, long value) { struct.setLong(read_bytes$offset, value); }

  static final long read_bw_bytes_per_sec$offset = 24;
  static long read_bw_bytes_per_sec(Memory struct) { return struct.getLong(read_bw_bytes_per_sec$offset); }
  static void read_bw_bytes_per_sec(Memory struct, long value) { struct.setLong(read_bw_bytes_per_sec$offset, value); }

  static final long read_utilization$offset = 32;
  static long read_utilization(Memory struct) { return struct.getLong(read_utilization$offset); }
  static void read_utilization(Memory struct, long value) { struct.setLong(read_utilization$offset, value); }

  static final long read_duration_us$offset = 40;
  static long read_duration_us(Memory struct) { return struct.getLong(read_duration_us$offset); }
  static void read_duration_us(Memory struct, long value) { struct.setLong(read_duration_us$offset, value); }

  static final long n_total_reads$offset = 48;
  static long n_total_reads(Memory struct) { return struct.getLong(n_total_reads$offset); }
  static void n_total_reads(Memory struct, long value) { struct.setLong(n_total_reads$offset, value); }

  static final long n_p2p_reads$offset = 56;
  static long n_p2p_reads(Memory struct) { return struct.getLong(n_p2p_reads$offset); }
  static void n_p2p_reads(Memory struct, long value) { struct.setLong(n_p2p_reads$offset, value); }

  static final long n_nvfs_reads$offset = 64;
  static long n_nvfs_reads(Memory struct) { return struct.getLong(n_nvfs_reads$offset); }
  static void n_nvfs_reads(Memory struct, long value) { struct.setLong(n_nvfs_reads$offset, value); }

  static final long n_posix_reads$offset = 72;
  static long n_posix_reads(Memory struct) { return struct.getLong(n_posix_reads$offset); }
  static void n_posix_reads(Memory struct, long value) { struct.setLong(n_posix_reads$offset, value); }

  static final long n_unaligned_reads$offset = 80;
  static long n_unaligned_reads(Memory struct) { return struct.getLong(n_unaligned_reads$offset); }
  static void n_unaligned_reads(Memory struct, long value) { struct.setLong(n_unaligned_reads$offset, value); }

  static final long n_dr_reads$offset = 88;
  static long n_dr_reads(Memory struct) { return struct.getLong(n_dr_reads$offset); }
  static void n_dr_reads(Memory struct, long value) { struct.setLong(n_dr_reads$offset, value); }

  static final long n_sparse_regions$offset = 96;
  static long n_sparse_regions(Memory struct) { return struct.getLong(n_sparse_regions$offset); }
  static void n_sparse_regions(Memory struct, long value) { struct.setLong(n_sparse_regions$offset, value); }

  static final long n_inline_regions$offset = 104;
  static long n_inline_regions(Memory struct) { return struct.getLong(n_inline_regions$offset); }
  static void n_inline_regions(Memory struct, long value) { struct.setLong(n_inline_regions$offset, value); }

  static final long n_reads_err$offset = 112;
  static long n_reads_err(Memory struct) { return struct.getLong(n_reads_err$offset); }
  static void n_reads_err(Memory struct, long value) { struct.setLong(n_reads_err$offset, value); }

  static final long writes_bytes$offset = 120;
  static long writes_bytes(Memory struct) { return struct.getLong(writes_bytes$offset); }
  static void writes_bytes(Memory struct, long value) { struct.setLong(writes_bytes$offset, value); }

  static final long write_bw_bytes_per_sec$offset = 128;
  static long write_bw_bytes_per_sec(Memory struct) { return struct.getLong(write_bw_bytes_per_sec$offset); }
  static void write_bw_bytes_per_sec(Memory struct, long value) { struct.setLong(write_bw_bytes_per_sec$offset, value); }

  static final long write_utilization$offset = 136;
  static long write_utilization(Memory struct) { return struct.getLong(write_utilization$offset); }
  static void write_utilization(Memory struct, long value) { struct.setLong(write_utilization$offset, value); }

  static final long write_duration_us$offset = 144;
  static long write_duration_us(Memory struct) { return struct.getLong(write_duration_us$offset); }
  static void write_duration_us(Memory struct, long value) { struct.setLong(write_duration_us$offset, value); }

  static final long n_total_writes$offset = 152;
  static long n_total_writes(Memory struct) { return struct.getLong(n_total_writes$offset); }
  static void n_total_writes(Memory struct, long value) { struct.setLong(n_total_writes$offset, value); }

  static final long n_p2p_writes$offset = 160;
  static long n_p2p_writes(Memory struct) { return struct.getLong(n_p2p_writes$offset); }
  static void n_p2p_writes(Memory struct, long value) { struct.setLong(n_p2p_writes$offset, value); }

  static final long n_nvfs_writes$offset = 168;
  static long n_nvfs_writes(Memory struct) { return struct.getLong(n_nvfs_writes$offset); }
  static void n_nvfs_writes(Memory struct, long value) { struct.setLong(n_nvfs_writes$offset, value); }

  static final long n_posix_writes$offset = 176;
  static long n_posix_writes(Memory struct) { return struct.getLong(n_posix_writes$offset); }
  static void n_posix_writes(Memory struct, long value) { struct.setLong(n_posix_writes$offset, value); }

  static final long n_unaligned_writes$offset = 184;
  static long n_unaligned_writes(Memory struct) { return struct.getLong(n_unaligned_writes$offset); }
  static void n_unaligned_writes(Memory struct, long value) { struct.setLong(n_unaligned_writes$offset, value); }

  static final long n_dr_writes$offset = 192;
  static long n_dr_writes(Memory struct) { return struct.getLong(n_dr_writes$offset); }
  static void n_dr_writes(Memory struct, long value) { struct.setLong(n_dr_writes$offset, value); }

  static final long n_writes_err$offset = 200;
  static long n_writes_err(Memory struct) { return struct.getLong(n_writes_err$offset); }
  static void n_writes_err(Memory struct, long value) { struct.setLong(n_writes_err$offset, value); }

  static final long n_mmap$offset = 208;
  static long n_mmap(Memory struct) { return struct.getLong(n_mmap$offset); }
  static void n_mmap(Memory struct, long value) { struct.setLong(n_mmap$offset, value); }

  static final long n_mmap_ok$offset = 216;
  static long n_mmap_ok(Memory struct) { return struct.getLong(n_mmap_ok$offset); }
  static void n_mmap_ok(Memory struct, long value) { struct.setLong(n_mmap_ok$offset, value); }

  static final long n_mmap_err$offset = 224;
  static long n_mmap_err(Memory struct) { return struct.getLong(n_mmap_err$offset); }
  static void n_mmap_err(Memory struct, long value) { struct.setLong(n_mmap_err$offset, value); }

  static final long n_mmap_free$offset = 232;
  static long n_mmap_free(Memory struct) { return struct.getLong(n_mmap_free$offset); }
  static void n_mmap_free(Memory struct, long value) { struct.setLong(n_mmap_free$offset, value); }

  static final long reg_bytes$offset = 240;
  static long reg_bytes(Memory struct) { return struct.getLong(reg_bytes$offset); }
  static void reg_bytes(Memory struct, long value) { struct.setLong(reg_bytes$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("uuid", uuid$offset, 16),
        new Member("read_bytes", read_bytes$offset, 8),
        new Member("read_bw_bytes_per_sec", read_bw_bytes_per_sec$offset, 8),
        new Member("read_utilization", read_utilization$offset, 8),
        new Member("read_duration_us", read_duration_us$offset, 8),
        new Member("n_total_reads", n_total_reads$offset, 8),
        new Member("n_p2p_reads", n_p2p_reads$offset, 8),
        new Member("n_nvfs_reads", n_nvfs_reads$offset, 8),
        new Member("n_posix_reads", n_posix_reads$offset, 8),
        new Member("n_unaligned_reads", n_unaligned_reads$offset, 8),
        new Member("n_dr_reads", n_dr_reads$offset, 8),
        new Member("n_sparse_regions", n_sparse_regions$offset, 8),
        new Member("n_inline_regions", n_inline_regions$offset, 8),
        new Member("n_reads_err", n_reads_err$offset, 8),
        new Member("writes_bytes", writes_bytes$offset, 8),
        new Member("write_bw_bytes_per_sec", write_bw_bytes_per_sec$offset, 8),
        new Member("write_utilization", write_utilization$offset, 8),
        new Member("write_duration_us", write_duration_us$offset, 8),
        new Member("n_total_writes", n_total_writes$offset, 8),
        new Member("n_p2p_writes", n_p2p_writes$offset, 8),
        new Member("n_nvfs_writes", n_nvfs_writes$offset, 8),
        new Member("n_posix_writes", n_posix_writes$offset, 8),
        new Member("n_unaligned_writes", n_unaligned_writes$offset, 8),
        new Member("n_dr_writes", n_dr_writes$offset, 8),
        new Member("n_writes_err", n_writes_err$offset, 8),
        new Member("n_mmap", n_mmap$offset, 8),
        new Member("n_mmap_ok", n_mmap_ok$offset, 8),
        new Member("n_mmap_err", n_mmap_err$offset, 8),
        new Member("n_mmap_free", n_mmap_free$offset, 8),
        new Member("reg_bytes", reg_bytes$offset, 8));
  }
}
