package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.Unreadable;

/** The blocks that one task reads from one peer, as one run of bytes that comes in batches. */
public final class Scan {
  private final String executorId;
  private final Selection selection;
  private final long[] mapIds;
  private final int[] blockCounts;

  // Set by the first batch. A finished fetch hands these from thread to thread.
  private MapOutput[] outputs = {};
  private Stripe[] stripes = {};
  private int nextOutput;
  private long takenOfNext;

  /**
   * Describes a scan of at least one map output.
   *
   * @param blockCounts how many of each output's selected blocks are not empty; at least one
   */
  public Scan(String executorId, Selection selection, long[] mapIds, int[] blockCounts) {
    this.executorId = executorId;
    this.selection = selection;
    this.mapIds = mapIds;
    this.blockCounts = blockCounts;
  }

  public String executorId() {
    return executorId;
  }

  /** Walks the non-empty blocks in the order of their bytes. Valid once a batch has arrived. */
  public BlockCursor blocks() {
    return new BlockCursor(selection, stripes);
  }

  boolean hasMore() {
    return nextOutput < mapIds.length;
  }

  void fetchInto(Fetcher fetcher, Batch batch, int mostBytes) throws Unreadable {
    if (stripes.length == 0) {
      outputs = fetcher.locate(executorId, selection.shuffleId(), mapIds);
      stripes = new IndexReader(fetcher, executorId, selection).read(outputs, blockCounts);
    }
    Pieces pieces = new Pieces(selection.shuffleId(), Part.DATA, mapIds.length - nextOutput);
    while (hasMore()) {
      long from = stripes[nextOutput].offset(selection.start()) + takenOfNext;
      long length = stripes[nextOutput].offset(selection.end()) - from;
      int room = mostBytes - pieces.ranges().bytes();
      int taken = pieces.add(outputs[nextOutput], from, Math.min(length, room));
      if (taken < length) {
        takenOfNext += taken;
        break;
      }
      pieces.addBlocks(blockCounts[nextOutput++]);
      takenOfNext = 0;
    }
    fetcher.gather(executorId, pieces, batch.resize(pieces.ranges().bytes(), mostBytes));
  }
}
