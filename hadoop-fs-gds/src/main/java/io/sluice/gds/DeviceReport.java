package io.sluice.gds;

/** How a finished read travelled. */
public interface DeviceReport {
  /**
   * The path that the file takes. Its smallest pieces may still go by {@link DevicePath#PINNED}.
   */
  DevicePath path();

  /** Why that path, and no better one, in words that may change. */
  String reason();

  /** The bytes that were delivered by a path. */
  long bytes(DevicePath path);
}
