package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.FileRanges;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.Placement;

/** One batch to fetch: ranges of map outputs, each with where its output lies in the ring. */
final class Pieces {
  private final FileRanges ranges;
  private final Placement[] placements;
  private int blocks;

  Pieces(int shuffleId, Part part, int outputs) {
    int capacity = Math.min(outputs, FileRanges.MAX_RANGES);
    ranges = new FileRanges(shuffleId, part, capacity);
    placements = new Placement[capacity];
  }

  /** Adds as much of a range as fits the batch, and returns how much that was. */
  int add(MapOutput output, long offset, long length) {
    int taken = ranges.add(output.mapId(), offset, length);
    if (taken > 0) {
      placements[ranges.size() - 1] = output.placement();
    }
    return taken;
  }

  /** Notes blocks that end in this batch, for the metrics. */
  void addBlocks(int count) {
    blocks += count;
  }

  int blocks() {
    return blocks;
  }

  boolean wasPublished(int piece) {
    return placements[piece].position() >= 0;
  }

  FileRanges ranges() {
    return ranges;
  }

  /** Whether a piece is intact in a ring that has this tail. */
  boolean inRing(int piece, long tail) {
    Placement placement = placements[piece];
    return placement.position() >= tail
        && ranges.offset(piece) <= placement.lengthOf(ranges.part()) - ranges.length(piece);
  }

  long poolOffset(int piece) {
    return placements[piece].offsetOf(ranges.part()) + ranges.offset(piece);
  }
}
