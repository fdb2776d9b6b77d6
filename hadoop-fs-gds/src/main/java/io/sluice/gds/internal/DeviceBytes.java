package io.sluice.gds.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.gds.DevicePath;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobalStorageStatistics;
import org.apache.hadoop.fs.StorageStatistics;
import org.jspecify.annotations.Nullable;

/** This JVM's bytes into device memory, by path. Sluice's Spark plugin finds them by name. */
final class DeviceBytes extends StorageStatistics {
  private static final String NAME = "sluice-gds";
  private static final Map<String, AtomicLong> BYTES =
      Stream.of(DevicePath.values())
          .collect(Collectors.toUnmodifiableMap(DevicePath::toString, unused -> new AtomicLong()));

  static {
    GlobalStorageStatistics.INSTANCE.put(NAME, DeviceBytes::new);
  }

  private DeviceBytes() {
    super(NAME);
  }

  static void add(DevicePath path, long bytes) {
    requireNonNull(BYTES.get(path.toString())).addAndGet(bytes);
  }

  @Override
  public Iterator<LongStatistic> getLongStatistics() {
    return BYTES.entrySet().stream()
        .map(each -> new LongStatistic(each.getKey(), each.getValue().get()))
        .iterator();
  }

  @Override
  public @Nullable Long getLong(String path) {
    AtomicLong bytes = BYTES.get(path);
    return bytes == null ? null : bytes.get();
  }

  @Override
  public boolean isTracked(String path) {
    return BYTES.containsKey(path);
  }

  @Override
  public void reset() {
    BYTES.values().forEach(bytes -> bytes.set(0));
  }
}
