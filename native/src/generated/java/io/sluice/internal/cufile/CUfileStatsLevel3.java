// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileStatsLevel3 {
  static final long SIZE = 5000;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long detailed$offset = 0;
  static Memory detailed(Memory struct) { return struct.asSlice(detailed$offset, 1024); }

  static final long num_gpus$offset = 1024;
  static int num_gpus(Memory struct) { return struct.getInt(num_gpus$offset); }
  static void num_gpus(Memory struct, int value) { struct.setInt(num_gpus$offset, value); }

  static final long per_gpu_stats$offset = 1032;
  static Memory per_gpu_stats(Memory struct) { return struct.asSlice(per_gpu_stats$offset, 3968); }
  static Memory per_gpu_stats(Memory struct, long index) { return per_gpu_stats(struct).asSlice(index * 248, 248); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("detailed", detailed$offset, 1024),
        new Member("num_gpus", num_gpus$offset, 4),
        new Member("per_gpu_stats", per_gpu_stats$offset, 3968));
  }
}
