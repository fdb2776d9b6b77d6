package io.sluice.gds.internal.device;

import io.sluice.gds.DevicePath;
import io.sluice.gds.DeviceRange;
import io.sluice.internal.cufile.CuFile;
import io.sluice.internal.cufile.CuFileStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tries a cuFile path on a file that is attached to it. */
interface Probe {
  /** Throws to say why the path does not work, or is not what it claims to be. */
  void check(DevicePath path, Source source, Lane lane) throws IOException;

  /** Reads the file's first block, and has cuFile's statistics confirm a direct read. */
  static void byReading(DevicePath path, Source source, Lane lane) throws IOException {
    long target = lane.bounce().large();
    Read first = new Read(0, ReadPlanner.BLOCK, List.of(new DeviceRange(0, 1, target)));
    if (path != DevicePath.DIRECT) {
      source.readToDevice(first, target, 0);
      return;
    }
    try (CuFileStatistics statistics = CuFile.open().count()) {
      CuFileStatistics.Reads before = statistics.reads();
      source.readToDevice(first, target, 0);
      CuFileStatistics.Reads after = statistics.reads();
      if (after.direct() == before.direct() || after.posix() != before.posix()) {
        throw new IOException(
            "cuFile's statistics do not show a direct read, so it is in compatibility mode here; "
                + (Files.exists(Path.of("/proc/driver/nvidia-fs"))
                    ? "gdscheck -p lists the storage that it supports"
                    : "the nvidia-fs module is not loaded"));
      }
    }
  }
}
