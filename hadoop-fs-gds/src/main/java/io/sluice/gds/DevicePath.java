package io.sluice.gds;

import java.util.Locale;

/** The ways from a file to device memory. */
public enum DevicePath {
  /** cuFile with GPUDirect Storage: the bytes never touch host memory. */
  DIRECT,
  /** cuFile in its compatibility mode, through its own host buffers. */
  COMPAT,
  /** {@code pread} into pinned host buffers, and copies from there. */
  PINNED,
  /** cuFile, where nothing tells whether it is direct. It is reported, and cannot be asked for. */
  UNKNOWN;

  /** The name as settings and logs have it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
