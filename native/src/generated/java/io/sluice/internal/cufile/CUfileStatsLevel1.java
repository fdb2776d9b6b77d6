// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileStatsLevel1 {
  static final long SIZE = 512;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long read_ops$offset = 0;
  static Memory read_ops(Memory struct) { return struct.asSlice(read_ops$offset, 16); }

  static final long write_ops$offset = 16;
  static Memory write_ops(Memory struct) { return struct.asSlice(write_ops$offset, 16); }

  static final long hdl_register_ops$offset = 32;
  static Memory hdl_register_ops(Memory struct) { return struct.asSlice(hdl_register_ops$offset, 16); }

  static final long hdl_deregister_ops$offset = 48;
  static Memory hdl_deregister_ops(Memory struct) { return struct.asSlice(hdl_deregister_ops$offset, 16); }

  static final long buf_register_ops$offset = 64;
  static Memory buf_register_ops(Memory struct) { return struct.asSlice(buf_register_ops$offset, 16); }

  static final long buf_deregister_ops$offset = 80;
  static Memory buf_deregister_ops(Memory struct) { return struct.asSlice(buf_deregister_ops$offset, 16); }

  static final long read_bytes$offset = 96;
  static long read_bytes(Memory struct) { return struct.getLong(read_bytes$offset); }
  static void read_bytes(Memory struct, long value) { struct.setLong(read_bytes$offset, value); }

  static final long write_bytes$offset = 104;
  static long write_bytes(Memory struct) { return struct.getLong(write_bytes$offset); }
  static void write_bytes(Memory struct, long value) { struct.setLong(write_bytes$offset, value); }

  static final long read_bw_bytes_per_sec$offset = 112;
  static long read_bw_bytes_per_sec(Memory struct) { return struct.getLong(read_bw_bytes_per_sec$offset); }
  static void read_bw_bytes_per_sec(Memory struct, long value) { struct.setLong(read_bw_bytes_per_sec$offset, value); }

  static final long write_bw_bytes_per_sec$offset = 120;
  static long write_bw_bytes_per_sec(Memory struct) { return struct.getLong(write_bw_bytes_per_sec$offset); }
  static void write_bw_bytes_per_sec(Memory struct, long value) { struct.setLong(write_bw_bytes_per_sec$offset, value); }

  static final long read_lat_avg_us$offset = 128;
  static long read_lat_avg_us(Memory struct) { return struct.getLong(read_lat_avg_us$offset); }
  static void read_lat_avg_us(Memory struct, long value) { struct.setLong(read_lat_avg_us$offset, value); }

  static final long write_lat_avg_us$offset = 136;
  static long write_lat_avg_us(Memory struct) { return struct.getLong(write_lat_avg_us$offset); }
  static void write_lat_avg_us(Memory struct, long value) { struct.setLong(write_lat_avg_us$offset, value); }

  static final long read_ops_per_sec$offset = 144;
  static long read_ops_per_sec(Memory struct) { return struct.getLong(read_ops_per_sec$offset); }
  static void read_ops_per_sec(Memory struct, long value) { struct.setLong(read_ops_per_sec$offset, value); }

  static final long write_ops_per_sec$offset = 152;
  static long write_ops_per_sec(Memory struct) { return struct.getLong(write_ops_per_sec$offset); }
  static void write_ops_per_sec(Memory struct, long value) { struct.setLong(write_ops_per_sec$offset, value); }

  static final long read_lat_sum_us$offset = 160;
  static long read_lat_sum_us(Memory struct) { return struct.getLong(read_lat_sum_us$offset); }
  static void read_lat_sum_us(Memory struct, long value) { struct.setLong(read_lat_sum_us$offset, value); }

  static final long write_lat_sum_us$offset = 168;
  static long write_lat_sum_us(Memory struct) { return struct.getLong(write_lat_sum_us$offset); }
  static void write_lat_sum_us(Memory struct, long value) { struct.setLong(write_lat_sum_us$offset, value); }

  static final long batch_submit_ops$offset = 176;
  static Memory batch_submit_ops(Memory struct) { return struct.asSlice(batch_submit_ops$offset, 16); }

  static final long batch_complete_ops$offset = 192;
  static Memory batch_complete_ops(Memory struct) { return struct.asSlice(batch_complete_ops$offset, 16); }

  static final long batch_setup_ops$offset = 208;
  static Memory batch_setup_ops(Memory struct) { return struct.asSlice(batch_setup_ops$offset, 16); }

  static final long batch_cancel_ops$offset = 224;
  static Memory batch_cancel_ops(Memory struct) { return struct.asSlice(batch_cancel_ops$offset, 16); }

  static final long batch_destroy_ops$offset = 240;
  static Memory batch_destroy_ops(Memory struct) { return struct.asSlice(batch_destroy_ops$offset, 16); }

  static final long batch_enqueued_ops$offset = 256;
  static Memory batch_enqueued_ops(Memory struct) { return struct.asSlice(batch_enqueued_ops$offset, 16); }

  static final long batch_posix_enqueued_ops$offset = 272;
  static Memory batch_posix_enqueued_ops(Memory struct) { return struct.asSlice(batch_posix_enqueued_ops$offset, 16); }

  static final long batch_processed_ops$offset = 288;
  static Memory batch_processed_ops(Memory struct) { return struct.asSlice(batch_processed_ops$offset, 16); }

  static final long batch_posix_processed_ops$offset = 304;
  static Memory batch_posix_processed_ops(Memory struct) { return struct.asSlice(batch_posix_processed_ops$offset, 16); }

  static final long batch_nvfs_submit_ops$offset = 320;
  static Memory batch_nvfs_submit_ops(Memory struct) { return struct.asSlice(batch_nvfs_submit_ops$offset, 16); }

  static final long batch_p2p_submit_ops$offset = 336;
  static Memory batch_p2p_submit_ops(Memory struct) { return struct.asSlice(batch_p2p_submit_ops$offset, 16); }

  static final long batch_aio_submit_ops$offset = 352;
  static Memory batch_aio_submit_ops(Memory struct) { return struct.asSlice(batch_aio_submit_ops$offset, 16); }

  static final long batch_iouring_submit_ops$offset = 368;
  static Memory batch_iouring_submit_ops(Memory struct) { return struct.asSlice(batch_iouring_submit_ops$offset, 16); }

  static final long batch_mixed_io_submit_ops$offset = 384;
  static Memory batch_mixed_io_submit_ops(Memory struct) { return struct.asSlice(batch_mixed_io_submit_ops$offset, 16); }

  static final long batch_total_submit_ops$offset = 400;
  static Memory batch_total_submit_ops(Memory struct) { return struct.asSlice(batch_total_submit_ops$offset, 16); }

  static final long batch_read_bytes$offset = 416;
  static long batch_read_bytes(Memory struct) { return struct.getLong(batch_read_bytes$offset); }
  static void batch_read_bytes(Memory struct, long value) { struct.setLong(batch_read_bytes$offset, value); }

  static final long batch_write_bytes$offset = 424;
  static long batch_write_bytes(Memory struct) { return struct.getLong(batch_write_bytes$offset); }
  static void batch_write_bytes(Memory struct, long value) { struct.setLong(batch_write_bytes$offset, value); }

  static final long batch_read_bw_bytes$offset = 432;
  static long batch_read_bw_bytes(Memory struct) { return struct.getLong(batch_read_bw_bytes$offset); }
  static void batch_read_bw_bytes(Memory struct, long value) { struct.setLong(batch_read_bw_bytes$offset, value); }

  static final long batch_write_bw_bytes$offset = 440;
  static long batch_write_bw_bytes(Memory struct) { return struct.getLong(batch_write_bw_bytes$offset); }
  static void batch_write_bw_bytes(Memory struct, long value) { struct.setLong(batch_write_bw_bytes$offset, value); }

  static final long batch_submit_lat_avg_us$offset = 448;
  static long batch_submit_lat_avg_us(Memory struct) { return struct.getLong(batch_submit_lat_avg_us$offset); }
  static void batch_submit_lat_avg_us(Memory struct, long value) { struct.setLong(batch_submit_lat_avg_us$offset, value); }

  static final long batch_completion_lat_avg_us$offset = 456;
  static long batch_completion_lat_avg_us(Memory struct) { return struct.getLong(batch_completion_lat_avg_us$offset); }
  static void batch_completion_lat_avg_us(Memory struct, long value) { struct.setLong(batch_completion_lat_avg_us$offset, value); }

  static final long batch_submit_ops_per_sec$offset = 464;
  static long batch_submit_ops_per_sec(Memory struct) { return struct.getLong(batch_submit_ops_per_sec$offset); }
  static void batch_submit_ops_per_sec(Memory struct, long value) { struct.setLong(batch_submit_ops_per_sec$offset, value); }

  static final long batch_complete_ops_per_sec$offset = 472;
  static long batch_complete_ops_per_sec(Memory struct) { return struct.getLong(batch_complete_ops_per_sec$offset); }
  static void batch_complete_ops_per_sec(Memory struct, long value) { struct.setLong(batch_complete_ops_per_sec$offset, value); }

  static final long batch_submit_lat_sum_us$offset = 480;
  static long batch_submit_lat_sum_us(Memory struct) { return struct.getLong(batch_submit_lat_sum_us$offset); }
  static void batch_submit_lat_sum_us(Memory struct, long value) { struct.setLong(batch_submit_lat_sum_us$offset, value); }

  static final long batch_completion_lat_sum_us$offset = 488;
  static long batch_completion_lat_sum_us(Memory struct) { return struct.getLong(batch_completion_lat_sum_us$offset); }
  static void batch_completion_lat_sum_us(Memory struct, long value) { struct.setLong(batch_completion_lat_sum_us$offset, value); }

  static final long last_batch_read_bytes$offset = 496;
  static long last_batch_read_bytes(Memory struct) { return struct.getLong(last_batch_read_bytes$offset); }
  static void last_batch_read_bytes(Memory struct, long value) { struct.setLong(last_batch_read_bytes$offset, value); }

  static final long last_batch_write_bytes$offset = 504;
  static long last_batch_write_bytes(Memory struct) { return struct.getLong(last_batch_write_bytes$offset); }
  static void last_batch_write_bytes(Memory struct, long value) { struct.setLong(last_batch_write_bytes$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("read_ops", read_ops$offset, 16),
        new Member("write_ops", write_ops$offset, 16),
        new Member("hdl_register_ops", hdl_register_ops$offset, 16),
        new Member("hdl_deregister_ops", hdl_deregister_ops$offset, 16),
        new Member("buf_register_ops", buf_register_ops$offset, 16),
        new Member("buf_deregister_ops", buf_deregister_ops$offset, 16),
        new Member("read_bytes", read_bytes$offset, 8),
        new Member("write_bytes", write_bytes$offset, 8),
        new Member("read_bw_bytes_per_sec", read_bw_bytes_per_sec$offset, 8),
        new Member("write_bw_bytes_per_sec", write_bw_bytes_per_sec$offset, 8),
        new Member("read_lat_avg_us", read_lat_avg_us$offset, 8),
        new Member("write_lat_avg_us", write_lat_avg_us$offset, 8),
        new Member("read_ops_per_sec", read_ops_per_sec$offset, 8),
        new Member("write_ops_per_sec", write_ops_per_sec$offset, 8),
        new Member("read_lat_sum_us", read_lat_sum_us$offset, 8),
        new Member("write_lat_sum_us", write_lat_sum_us$offset, 8),
        new Member("batch_submit_ops", batch_submit_ops$offset, 16),
        new Member("batch_complete_ops", batch_complete_ops$offset, 16),
        new Member("batch_setup_ops", batch_setup_ops$offset, 16),
        new Member("batch_cancel_ops", batch_cancel_ops$offset, 16),
        new Member("batch_destroy_ops", batch_destroy_ops$offset, 16),
        new Member("batch_enqueued_ops", batch_enqueued_ops$offset, 16),
        new Member("batch_posix_enqueued_ops", batch_posix_enqueued_ops$offset, 16),
        new Member("batch_processed_ops", batch_processed_ops$offset, 16),
        new Member("batch_posix_processed_ops", batch_posix_processed_ops$offset, 16),
        new Member("batch_nvfs_submit_ops", batch_nvfs_submit_ops$offset, 16),
        new Member("batch_p2p_submit_ops", batch_p2p_submit_ops$offset, 16),
        new Member("batch_aio_submit_ops", batch_aio_submit_ops$offset, 16),
        new Member("batch_iouring_submit_ops", batch_iouring_submit_ops$offset, 16),
        new Member("batch_mixed_io_submit_ops", batch_mixed_io_submit_ops$offset, 16),
        new Member("batch_total_submit_ops", batch_total_submit_ops$offset, 16),
        new Member("batch_read_bytes", batch_read_bytes$offset, 8),
        new Member("batch_write_bytes", batch_write_bytes$offset, 8),
        new Member("batch_read_bw_bytes", batch_read_bw_bytes$offset, 8),
        new Member("batch_write_bw_bytes", batch_write_bw_bytes$offset, 8),
        new Member("batch_submit_lat_avg_us", batch_submit_lat_avg_us$offset, 8),
        new Member("batch_completion_lat_avg_us", batch_completion_lat_avg_us$offset, 8),
        new Member("batch_submit_ops_per_sec", batch_submit_ops_per_sec$offset, 8),
        new Member("batch_complete_ops_per_sec", batch_complete_ops_per_sec$offset, 8),
        new Member("batch_submit_lat_sum_us", batch_submit_lat_sum_us$offset, 8),
        new Member("batch_completion_lat_sum_us", batch_completion_lat_sum_us$offset, 8),
        new Member("last_batch_read_bytes", last_batch_read_bytes$offset, 8),
        new Member("last_batch_write_bytes", last_batch_write_bytes$offset, 8));
  }
}
