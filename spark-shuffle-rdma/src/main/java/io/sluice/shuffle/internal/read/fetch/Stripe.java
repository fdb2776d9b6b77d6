package io.sluice.shuffle.internal.read.fetch;

import io.sluice.internal.util.Numbers;
import io.sluice.shuffle.internal.net.rdma.ReadList;
import io.sluice.shuffle.internal.protocol.OutputPart;
import io.sluice.shuffle.internal.protocol.Placement;
import io.sluice.shuffle.internal.protocol.ShuffleInfo;
import java.nio.LongBuffer;

/** Consecutive entries of a map output's index, then of its checksums if those are verified. */
final class Stripe {
  /**
   * What one stripe of each of a shuffle's outputs may hold together. The more peers there are, the
   * further apart are the partitions of an executor's tasks, so stripes are as wide as this allows.
   */
  private static final int SHUFFLE_ENTRIES = 1 << 20;

  private static final int NARROWEST = 32;
  private static final int WIDEST = 4096;

  private final MapOutput output;
  private final int first;
  private final int width;
  private final long[] entries;

  /** An empty stripe around a partition. */
  Stripe(MapOutput output, int partition, ShuffleInfo shuffle) {
    int usual = Numbers.clamp(SHUFFLE_ENTRIES / Math.max(1, shuffle.maps()), NARROWEST, WIDEST);
    this.output = output;
    this.first = partition / usual * usual;
    this.width =
        (int) Math.min(usual, output.placement().partitions(shuffle.withChecksums()) - first);
    this.entries = new long[width + 1 + (shuffle.withChecksums() ? width : 0)];
  }

  MapOutput output() {
    return output;
  }

  int bytes() {
    return entries.length * Long.BYTES;
  }

  void addReads(ReadList reads, int at) {
    long skipped = (long) first * Long.BYTES;
    int indexBytes = (width + 1) * Long.BYTES;
    Placement placement = output.placement();
    reads.add(placement.offsetOf(OutputPart.INDEX) + skipped, at, indexBytes);
    reads.add(
        placement.offsetOf(OutputPart.CHECKSUMS) + skipped, at + indexBytes, bytes() - indexBytes);
  }

  void fill(LongBuffer from) {
    from.get(entries);
  }

  boolean covers(MapOutput of, int partition) {
    return output.equals(of) && partition >= first && partition - first < width;
  }

  /** Where a partition starts in the data file, which is where the one before it ends. */
  long offset(int partition) {
    return entries[partition - first];
  }

  long checksum(int partition) {
    return entries.length > width + 1 ? entries[width + 1 + partition - first] : 0;
  }
}
