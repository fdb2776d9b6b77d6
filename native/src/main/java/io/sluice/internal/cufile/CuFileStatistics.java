package io.sluice.internal.cufile;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Counts the whole process's reads into device memory, while it is open. Nothing else tells whether
 * cuFile has fallen back to compatibility mode.
 */
public final class CuFileStatistics implements AutoCloseable {
  /** Reads that storage wrote to the GPU, and reads that went through host memory. */
  public record Reads(long direct, long posix) {}

  private static final int PER_GPU_LEVEL = 3;

  private final Arena arena = Arena.ofAuto();
  private final int usersLevel;

  CuFileStatistics() throws CuFileException {
    MemorySegment level = arena.allocate(JAVA_INT);
    CuFileException.check("cuFileGetStatsLevel", LibCuFile.cuFileGetStatsLevel(arena, level));
    usersLevel = level.get(JAVA_INT, 0);
    CuFileException.check(
        "cuFileSetStatsLevel", LibCuFile.cuFileSetStatsLevel(arena, PER_GPU_LEVEL));
  }

  public Reads reads() throws CuFileException {
    MemorySegment all = CUfileStatsLevel3.allocate(arena);
    CuFileException.check("cuFileGetStatsL3", LibCuFile.cuFileGetStatsL3(arena, all));
    long direct = 0;
    long posix = 0;
    for (int i = 0; i < CUfileStatsLevel3.num_gpus(all); i++) {
      MemorySegment gpu = CUfileStatsLevel3.per_gpu_stats(all, i);
      direct += CUfilePerGpuStats.n_nvfs_reads(gpu) + CUfilePerGpuStats.n_p2p_reads(gpu);
      posix += CUfilePerGpuStats.n_posix_reads(gpu);
    }
    return new Reads(direct, posix);
  }

  @Override
  public void close() {
    var _ = LibCuFile.cuFileSetStatsLevel(arena, usersLevel);
  }
}
