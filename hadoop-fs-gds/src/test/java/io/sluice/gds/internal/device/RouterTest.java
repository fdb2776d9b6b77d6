package io.sluice.gds.internal.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sluice.gds.DevicePath;
import io.sluice.gds.DeviceRange;
import io.sluice.gds.Fixtures;
import io.sluice.gds.internal.GdsSettings;
import io.sluice.gds.internal.posix.FileVersion;
import io.sluice.gds.internal.posix.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("device")
class RouterTest {
  @TempDir Path directory;

  @Test
  void aMountIsProbedOnceAndAFileThatChangesIsNotHeldAgainstIt() throws IOException {
    byte[] content = Fixtures.noise(100_000, 1);
    Path shrinking = Files.write(directory.resolve("shrinking"), content);
    Path steady = Files.write(directory.resolve("steady"), content);
    Gpu.needCuFile(steady, true);
    List<String> probed = new ArrayList<>();
    Probe probe =
        (path, source, lane) -> {
          probed.add(path + " " + source.version().path().getFileName());
          Tree.truncate(shrinking, 0);
          Probe.byReading(DevicePath.COMPAT, source, lane);
        };
    DeviceEngine engine =
        new DeviceEngine(GdsSettings.of(Fixtures.conf()), probe, Duration.ofMillis(200));
    try (Gpu gpu = new Gpu(content.length)) {
      List<DeviceRange> ranges = List.of(new DeviceRange(0, content.length, gpu.address()));
      Fixtures.assertSays(
          "truncated",
          assertThrows(
              IOException.class, engine.start(version(shrinking), ranges, 0, unused -> {})::await));
      for (int i = 0; i < 2; i++) {
        assertEquals(
            DevicePath.DIRECT,
            engine.start(version(steady), ranges, 0, unused -> {}).await().path());
      }
    }
    assertEquals(List.of("direct shrinking", "direct steady"), probed);
  }

  private static FileVersion version(Path file) throws IOException {
    FileVersion.Opened opened = FileVersion.open(file);
    opened.channel().close();
    return opened.version();
  }
}
