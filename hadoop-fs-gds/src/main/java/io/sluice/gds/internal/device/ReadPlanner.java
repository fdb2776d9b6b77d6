package io.sluice.gds.internal.device;

import io.sluice.gds.DeviceRange;
import io.sluice.internal.util.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * Turns wanted ranges of one file into reads: aligned, with near neighbours merged, and large ones
 * split. No byte of the file is read twice.
 *
 * @param mergeGap the most unwanted bytes between two aligned ranges that one read still spans
 * @param maxRead a multiple of the alignment
 */
public record ReadPlanner(long alignment, long mergeGap, long maxRead) {
  /** What a direct read's offset, length and address must be multiples of. */
  public static final int BLOCK = 4096;

  public static long alignUp(long value, long alignment) {
    return Numbers.ceilDiv(value, alignment) * alignment;
  }

  static long alignDown(long value, long alignment) {
    return value - value % alignment;
  }

  public List<StorageRead> plan(List<DeviceRange> ranges) {
    List<DeviceRange> sorted =
        ranges.stream()
            .filter(range -> range.length() > 0)
            .sorted(Comparator.comparingLong(DeviceRange::offset))
            .toList();
    // Each run of neighbours is cut into windows of maxRead, kept here by where they start.
    TreeMap<Long, List<DeviceRange>> windows = new TreeMap<>();
    long runStart = 0;
    long runEnd = -1;
    for (DeviceRange range : sorted) {
      long start = alignDown(range.offset(), alignment);
      if (runEnd < 0 || start - runEnd > mergeGap) {
        runStart = start;
      }
      long end = range.offset() + range.length();
      runEnd = Math.max(runEnd, alignUp(end, alignment));
      for (long at = range.offset(); at < end; ) {
        long window = runStart + alignDown(at - runStart, maxRead);
        long length = Math.min(end - at, window + maxRead - at);
        windows
            .computeIfAbsent(window, unused -> new ArrayList<>())
            .add(new DeviceRange(at, length, range.address() + (at - range.offset())));
        at += length;
      }
    }
    return windows.values().stream().map(this::cover).toList();
  }

  private StorageRead cover(List<DeviceRange> parts) {
    long start = alignDown(parts.get(0).offset(), alignment);
    long end = parts.stream().mapToLong(part -> part.offset() + part.length()).max().orElseThrow();
    return new StorageRead(start, alignUp(end, alignment) - start, parts);
  }
}
