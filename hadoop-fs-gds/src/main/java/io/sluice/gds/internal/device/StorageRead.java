package io.sluice.gds.internal.device;

import io.sluice.gds.DeviceRange;
import java.util.List;

/** One read from storage, and the wanted parts that lie within it, in order of offset. */
public record StorageRead(long offset, long length, List<DeviceRange> parts) {
  /**
   * The bytes that must arrive. An aligned read may reach past them, and past the end of the file.
   */
  long needed() {
    long end = offset;
    for (DeviceRange part : parts) {
      end = Math.max(end, part.offset() + part.length());
    }
    return end - offset;
  }

  long delivered() {
    return parts.stream().mapToLong(DeviceRange::length).sum();
  }
}
