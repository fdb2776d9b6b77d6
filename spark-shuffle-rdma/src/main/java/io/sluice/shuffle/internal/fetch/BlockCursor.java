package io.sluice.shuffle.internal.fetch;

/** A position among the non-empty blocks of a scan. It starts before the first. */
public final class BlockCursor {
  private final Selection selection;
  private final Stripe[] stripes;
  private int output;
  private int partition;

  BlockCursor(Selection selection, Stripe[] stripes) {
    this.selection = selection;
    this.stripes = stripes;
    this.partition = selection.start() - 1;
  }

  /** Moves to the next block, which must exist, and returns whether it is its output's first. */
  public boolean advance() {
    boolean isFirst = partition < selection.start();
    do {
      if (++partition == selection.end()) {
        output++;
        partition = selection.start();
        isFirst = true;
      }
    } while (length() == 0);
    return isFirst;
  }

  public long length() {
    return stripes[output].offset(partition + 1) - stripes[output].offset(partition);
  }

  /** The checksum that Spark stored for the block, if the selection asked for checksums. */
  public long storedChecksum() {
    return stripes[output].checksum(partition);
  }
}
