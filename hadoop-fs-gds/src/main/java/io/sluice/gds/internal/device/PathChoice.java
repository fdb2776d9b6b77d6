package io.sluice.gds.internal.device;

import io.sluice.gds.DevicePath;

/**
 * The path of a mount or a file, and why it is no better.
 *
 * @param path how Sluice reads
 * @param reported what is known of how the bytes then travel
 */
record PathChoice(DevicePath path, DevicePath reported, String reason) {
  PathChoice(DevicePath path, String reason) {
    this(path, path, reason);
  }

  /** Where cuFile does not say how it reads, it may use DMA on a file without O_DIRECT too. */
  static PathChoice inDoubt(DevicePath path, String reason) {
    return new PathChoice(path, path == DevicePath.PINNED ? path : DevicePath.UNKNOWN, reason);
  }
}
