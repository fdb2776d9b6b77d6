package io.sluice.shuffle.internal.net.rdma.verbs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How fast ports are. The kernel has worked that out, also for speeds that are newer than Sluice.
 */
record PortRates(Path devices) {
  static final PortRates OWN = new PortRates(Path.of("/sys/class/infiniband"));

  /** Reads a rate such as {@code 2.5 Gb/sec (1X SDR)}. It is 0 where the driver does not tell. */
  double gigabits(String device, int port) {
    try {
      String rate = Files.readString(devices.resolve(device + "/ports/" + port + "/rate"));
      return Double.parseDouble(rate.split(" ", -1)[0]);
    } catch (IOException | NumberFormatException ignored) {
      return 0;
    }
  }
}
