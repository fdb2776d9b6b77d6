// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileDrvProps {
  static final long SIZE = 56;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long nvfs$offset = 0;
  static Memory nvfs(Memory struct) { return struct.asSlice(nvfs$offset, 32); }
  static final class nvfs {
    static final long SIZE = 32;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long major_version$offset = 0;
    static int major_version(Memory struct) { return struct.getInt(major_version$offset); }
    static void major_version(Memory struct, int value) { struct.setInt(major_version$offset, value); }

    static final long minor_version$offset = 4;
    static int minor_version(Memory struct) { return struct.getInt(minor_version$offset); }
    static void minor_version(Memory struct, int value) { struct.setInt(minor_version$offset, value); }

    static final long poll_thresh_size$offset = 8;
    static long poll_thresh_size(Memory struct) { return struct.getLong(poll_thresh_size$offset); }
    static void poll_thresh_size(Memory struct, long value) { struct.setLong(poll_thresh_size$offset, value); }

    static final long max_direct_io_size$offset = 16;
    static long max_direct_io_size(Memory struct) { return struct.getLong(max_direct_io_size$offset); }
    static void max_direct_io_size(Memory struct, long value) { struct.setLong(max_direct_io_size$offset, value); }

    static final long dstatusflags$offset = 24;
    static int dstatusflags(Memory struct) { return struct.getInt(dstatusflags$offset); }
    static void dstatusflags(Memory struct, int value) { struct.setInt(dstatusflags$offset, value); }

    static final long dcontrolflags$offset = 28;
    static int dcontrolflags(Memory struct) { return struct.getInt(dcontrolflags$offset); }
    static void dcontrolflags(Memory struct, int value) { struct.setInt(dcontrolflags$offset, value); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("major_version", major_version$offset, 4),
          new Member("minor_version", minor_version$offset, 4),
          new Member("poll_thresh_size", poll_thresh_size$offset, 8),
          new Member("max_direct_io_size", max_direct_io_size$offset, 8),
          new Member("dstatusflags", dstatusflags$offset, 4),
          new Member("dcontrolflags", dcontrolflags$offset, 4));
    }
  }

  static final long fflags$offset = 32;
  static int fflags(Memory struct) { return struct.getInt(fflags$offset); }
  static void fflags(Memory struct, int value) { struct.setInt(fflags$offset, value); }

  static final long max_device_cache_size$offset = 36;
  static int max_device_cache_size(Memory struct) { return struct.getInt(max_device_cache_size$offset); }
  static void max_device_cache_size(Memory struct, int value) { struct.setInt(max_device_cache_size$offset, value); }

  static final long per_buffer_cache_size$offset = 40;
  static int per_buffer_cache_size(Memory struct) { return struct.getInt(per_buffer_cache_size$offset); }
  static void per_buffer_cache_size(Memory struct, int value) { struct.setInt(per_buffer_cache_size$offset, value); }

  static final long max_device_pinned_mem_size$offset = 44;
  static int max_device_pinned_mem_size(Memory struct) { return struct.getInt(max_device_pinned_mem_size$offset); }
  static void max_device_pinned_mem_size(Memory struct, int value) { struct.setInt(max_device_pinned_mem_size$offset, value); }

  static final long max_batch_io_size$offset = 48;
  static int max_batch_io_size(Memory struct) { return struct.getInt(max_batch_io_size$offset); }
  static void max_batch_io_size(Memory struct, int value) { struct.setInt(max_batch_io_size$offset, value); }

  static final long max_batch_io_timeout_msecs$offset = 52;
  static int max_batch_io_timeout_msecs(Memory struct) { return struct.getInt(max_batch_io_timeout_msecs$offset); }
  static void max_batch_io_timeout_msecs(Memory struct, int value) { struct.setInt(max_batch_io_timeout_msecs$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("nvfs", nvfs$offset, 32),
        new Member("fflags", fflags$offset, 4),
        new Member("max_device_cache_size", max_device_cache_size$offset, 4),
        new Member("per_buffer_cache_size", per_buffer_cache_size$offset, 4),
        new Member("max_device_pinned_mem_size", max_device_pinned_mem_size$offset, 4),
        new Member("max_batch_io_size", max_batch_io_size$offset, 4),
        new Member("max_batch_io_timeout_msecs", max_batch_io_timeout_msecs$offset, 4));
  }
}
