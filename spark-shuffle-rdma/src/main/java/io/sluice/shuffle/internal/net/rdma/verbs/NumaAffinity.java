package io.sluice.shuffle.internal.net.rdma.verbs;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;

/** Which adapters are on a NUMA node where this process may run. */
record NumaAffinity(Path devices, Path processStatus) {
  static final NumaAffinity OWN =
      new NumaAffinity(Path.of("/sys/class/infiniband"), Path.of("/proc/self/status"));

  private static final String ALLOWED = "Cpus_allowed:";

  /** False too for a device that has no place, as software ones do, or does not tell it. */
  boolean isNear(String device) {
    try {
      BigInteger cpus = mask(Files.readString(devices.resolve(device + "/device/local_cpus")));
      return Files.readAllLines(processStatus).stream()
          .filter(line -> line.startsWith(ALLOWED))
          .anyMatch(line -> mask(line.substring(ALLOWED.length())).and(cpus).signum() != 0);
    } catch (IOException | NumberFormatException ignored) {
      return false;
    }
  }

  private static BigInteger mask(String hex) {
    return new BigInteger(hex.strip().replace(",", ""), 16);
  }
}
