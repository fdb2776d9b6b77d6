package io.sluice.internal.cufile;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;

/** Counts the whole process's reads into device memory, while it is open. */
public final class CuFileStatistics implements AutoCloseable {
  /** Reads that storage wrote to the GPU, and reads that may have gone through host memory. */
  public record Reads(long direct, long posix) {}

  private static final int PER_GPU_LEVEL = 3;

  private final int usersLevel;

  CuFileStatistics() throws CuFileException {
    try (Arena arena = new Arena()) {
      Memory level = arena.allocate(Integer.BYTES);
      CuFileException.check("cuFileGetStatsLevel", LibCuFile.cuFileGetStatsLevel(level));
      usersLevel = level.getInt(0);
    }
    CuFileException.check("cuFileSetStatsLevel", LibCuFile.cuFileSetStatsLevel(PER_GPU_LEVEL));
    CuFileException.check("cuFileStatsStart", LibCuFile.cuFileStatsStart());
  }

  public Reads reads() throws CuFileException {
    try (Arena arena = new Arena()) {
      Memory all = CUfileStatsLevel3.allocateArray(CuFile.ROOM_TO_GROW, arena);
      CuFileException.check("cuFileGetStatsL3", LibCuFile.cuFileGetStatsL3(all));
      long direct = 0;
      long posix = 0;
      for (int i = 0; i < CUfileStatsLevel3.num_gpus(all); i++) {
        Memory gpu = CUfileStatsLevel3.per_gpu_stats(all, i);
        direct += CUfilePerGpuStats.n_nvfs_reads(gpu) + CUfilePerGpuStats.n_p2p_reads(gpu);
        posix += CUfilePerGpuStats.n_posix_reads(gpu);
      }
      return new Reads(direct, posix);
    }
  }

  @Override
  public void close() {
    if (usersLevel == 0) {
      LibCuFile.cuFileStatsStop();
    }
    LibCuFile.cuFileSetStatsLevel(usersLevel);
  }
}
