package io.sluice.shuffle.internal.net.rdma.verbs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumaAffinityTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "'00000000,0000000f', true, false",
    "'00000001,00000000', false, true",
    "'ffffffff,ffffffff', true, true"
  })
  void anAdapterIsNearIfTheProcessMayRunOnOneOfItsCpus(
      String allowed, boolean first, boolean second) throws IOException {
    Files.writeString(
        Files.createDirectories(root.resolve("mlx5_0/device")).resolve("local_cpus"),
        "00000000,ffffffff\n");
    Files.writeString(
        Files.createDirectories(root.resolve("mlx5_1/device")).resolve("local_cpus"),
        "ffffffff,00000000\n");
    Files.writeString(
        Files.createDirectories(root.resolve("blank0/device")).resolve("local_cpus"), "\n");
    NumaAffinity affinity =
        new NumaAffinity(
            root,
            Files.writeString(
                root.resolve("status"),
                "Cpus_allowed:\t" + allowed + "\nCpus_allowed_list:\t0-3\n"));
    assertEquals(
        List.of(first, second, false),
        List.of(affinity.isNear("mlx5_0"), affinity.isNear("mlx5_1"), affinity.isNear("rxe0")));
    assertFalse(affinity.isNear("blank0"));
  }
}
