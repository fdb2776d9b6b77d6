package io.sluice.benchmarks.job;

import com.sun.management.OperatingSystemMXBean;
import io.sluice.internal.util.Sizes;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine that a JVM runs on, and the most memory that the JVM has had resident. */
public record Host(
    String cpu,
    int cores,
    long memoryBytes,
    List<String> rdmaDevices,
    String system,
    long peakResidentBytes) {

  public static Host here() throws IOException {
    String[] devices = new File("/sys/class/infiniband").list();
    return new Host(
        field("/proc/cpuinfo", "model name").orElse(System.getProperty("os.arch")),
        Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
        devices == null ? List.of() : Stream.of(devices).sorted().toList(),
        "Linux %s, Java %s".formatted(System.getProperty("os.version"), Runtime.version()),
        Long.parseLong(field("/proc/self/status", "VmHWM").orElse("0").replace(" kB", "")) << 10);
  }

  private static Optional<String> field(String file, String name) throws IOException {
    return Files.readAllLines(Path.of(file)).stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }

  public String describe() {
    return "%d cores of %s, %s, %s; RDMA devices: %s"
        .formatted(
            cores,
            cpu,
            Sizes.format(memoryBytes),
            system,
            rdmaDevices.isEmpty() ? "none" : String.join(", ", rdmaDevices));
  }
}
