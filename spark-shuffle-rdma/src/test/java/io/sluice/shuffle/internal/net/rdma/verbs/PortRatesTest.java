package io.sluice.shuffle.internal.net.rdma.verbs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortRatesTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({"2.5 Gb/sec (1X SDR), 2.5", "400 Gb/sec (4X NDR), 400", "'', 0"})
  void aRateIsReadAsTheKernelWritesItAndIsZeroIfUnknown(String text, double gigabits)
      throws IOException {
    Files.writeString(
        Files.createDirectories(root.resolve("mlx5_0/ports/2")).resolve("rate"), text + "\n");
    assertEquals(gigabits, new PortRates(root).gigabits("mlx5_0", 2));
    assertEquals(0, new PortRates(root).gigabits("mlx5_0", 1));
  }
}
