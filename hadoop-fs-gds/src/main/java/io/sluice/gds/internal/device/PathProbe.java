package io.sluice.gds.internal.device;

import io.sluice.gds.DevicePath;
import io.sluice.gds.DeviceRange;
import io.sluice.internal.cufile.CuFile;
import io.sluice.internal.cufile.CuFileStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tries a cuFile path on a file that is attached to it. */
interface PathProbe {
  /**
   * Throws to say why the path does not work, or is not what it claims to be.
   *
   * @return why there is no telling, if it works and may or may not be
   */
  Optional<String> check(DevicePath path, SourceFile source, WorkerBuffers buffers)
      throws IOException;

  /** Reads the file's first block, and weighs what cuFile says of a read that should be direct. */
  static Optional<String> byReading(DevicePath path, SourceFile source, WorkerBuffers buffers)
      throws IOException {
    CuFile cuFile = CuFile.open();
    if (path == DevicePath.DIRECT && cuFile.hasStatistics()) {
      try (CuFileStatistics statistics = cuFile.count()) {
        CuFileStatistics.Reads before = statistics.reads();
        readFirstBlock(source, buffers);
        CuFileStatistics.Reads after = statistics.reads();
        // They can count a direct read as compatible, but not the other way round.
        return after.direct() > before.direct() && after.posix() == before.posix()
            ? Optional.empty()
            : doubt(cuFile, "cuFile's statistics do not confirm a direct read");
      }
    }
    readFirstBlock(source, buffers);
    return path == DevicePath.DIRECT
        ? doubt(cuFile, "this cuFile has no statistics to confirm a direct read")
        : Optional.empty();
  }

  private static void readFirstBlock(SourceFile source, WorkerBuffers buffers) throws IOException {
    long target = buffers.bounce().large();
    source.readToDevice(
        new StorageRead(0, ReadPlanner.BLOCK, List.of(new DeviceRange(0, 1, target))), target, 0);
  }

  private static Optional<String> doubt(CuFile cuFile, String why) throws IOException {
    if (cuFile.mayUseDma()) {
      return Optional.of(why);
    }
    throw new UnsupportedPathException(
        "cuFile finds no storage that can write to a GPU, so it is in compatibility mode here; "
            + (Files.exists(Path.of("/proc/driver/nvidia-fs"))
                ? "gdscheck -p lists the storage that it supports"
                : "the nvidia-fs module is not loaded"));
  }
}
