package io.sluice.gds;

/**
 * The {@code length} bytes at {@code offset} in a file, and the device address for the first of
 * them. None needs to be aligned.
 */
public record DeviceRange(long offset, long length, long address) {
  public DeviceRange {
    if (offset < 0 || length < 0 || address < 0 || offset + length < 0 || address + length < 0) {
      throw new IllegalArgumentException(
          "Offset %d, length %d and address %d must be at least 0, and end below 2^63"
              .formatted(offset, length, address));
    }
  }
}
