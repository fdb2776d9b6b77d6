package io.sluice.shuffle.internal.fetch;

import io.sluice.internal.util.Numbers;
import io.sluice.shuffle.internal.owner.FileRanges;
import io.sluice.shuffle.internal.owner.Part;
import io.sluice.shuffle.internal.owner.Placement;
import io.sluice.shuffle.internal.owner.Unreadable;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Fetches the index entries that one task needs from one peer, unless another task just did. */
final class IndexReader {
  private final Fetcher fetcher;
  private final String executorId;
  private final Selection selection;

  IndexReader(Fetcher fetcher, String executorId, Selection selection) {
    this.fetcher = fetcher;
    this.executorId = executorId;
    this.selection = selection;
  }

  /**
   * Returns a checked stripe for each output.
   *
   * @param blockCounts how many of each output's selected blocks its map status calls non-empty
   */
  Stripe[] read(MapOutput[] outputs, int[] blockCounts) throws Unreadable {
    Stripe[] stripes = new Stripe[outputs.length];
    List<MapOutput> lacking = new ArrayList<>();
    boolean[] isNew = new boolean[outputs.length];
    for (int i = 0; i < outputs.length; i++) {
      Stripe cached = outputs[i].cachedStripe(selection.start(), selection.end());
      if (cached != null) {
        stripes[i] = cached;
      } else {
        isNew[i] = true;
        lacking.add(outputs[i]);
      }
    }
    List<Stripe> fetched = lacking.isEmpty() ? List.of() : fetch(lacking);
    for (int i = 0, next = 0; i < outputs.length; i++) {
      if (isNew[i]) {
        stripes[i] = fetched.get(next++);
      }
      check(outputs[i], stripes[i], blockCounts[i]);
      if (isNew[i] && selection.end() - selection.start() < Stripe.WIDTH) {
        outputs[i].cache(stripes[i]);
      }
    }
    return stripes;
  }

  private List<Stripe> fetch(List<MapOutput> outputs) throws Unreadable {
    int first = selection.start() / Stripe.WIDTH * Stripe.WIDTH;
    long wholeStripes = Numbers.ceilDiv((long) selection.end(), Stripe.WIDTH) * Stripe.WIDTH;
    int width = (int) Math.min(wholeStripes, selection.partitions()) - first;
    long[][] offsets = fetchLongs(outputs, Part.INDEX, first, width + 1);
    long[][] checksums =
        fetchLongs(outputs, Part.CHECKSUMS, first, selection.withChecksums() ? width : 0);
    return IntStream.range(0, outputs.size())
        .mapToObj(i -> new Stripe(first, offsets[i], checksums[i]))
        .toList();
  }

  /** Fetches the same run of big-endian longs from each output, in as many batches as it takes. */
  private long[][] fetchLongs(List<MapOutput> outputs, Part part, int first, int count)
      throws Unreadable {
    long[][] values = new long[outputs.size()][count];
    long runBytes = (long) count * Long.BYTES;
    long totalBytes = runBytes * outputs.size();
    if (totalBytes == 0) {
      return values;
    }
    Pieces pieces = new Pieces(selection.shuffleId(), part, outputs.size());
    byte[] batch = new byte[(int) Math.min(totalBytes, FileRanges.MAX_BYTES)];
    for (long done = 0; done < totalBytes; ) {
      pieces.ranges().clear();
      for (long at = done, taken = 1; at < totalBytes && taken > 0; at += taken) {
        long inRun = at % runBytes;
        MapOutput output = outputs.get((int) (at / runBytes));
        taken = pieces.add(output, (long) first * Long.BYTES + inRun, runBytes - inRun);
      }
      fetcher.gather(executorId, pieces, batch);
      LongBuffer longs = ByteBuffer.wrap(batch).asLongBuffer();
      for (int i = 0; i < pieces.ranges().size(); i++) {
        int length = pieces.ranges().length(i);
        longs.get(
            values[(int) (done / runBytes)],
            (int) (done % runBytes / Long.BYTES),
            length / Long.BYTES);
        done += length;
      }
    }
    return values;
  }

  /** A damaged index must not turn into fewer rows, or into another output's bytes. */
  private void check(MapOutput output, Stripe stripe, int blockCount) throws Unreadable {
    boolean sane = stripe.offset(selection.start()) >= 0;
    int nonEmpty = 0;
    for (int partition = selection.start(); partition < selection.end(); partition++) {
      sane &= stripe.offset(partition) <= stripe.offset(partition + 1);
      nonEmpty += stripe.offset(partition) < stripe.offset(partition + 1) ? 1 : 0;
    }
    Placement placement = output.placement();
    sane &= placement.position() < 0 || stripe.offset(selection.end()) <= placement.dataBytes();
    if (!sane || nonEmpty != blockCount) {
      throw new Unreadable(
          Unreadable.Reason.BAD_OUTPUT,
          output.mapId(),
          "the index of map output %d does not match its data".formatted(output.mapId()));
    }
  }
}
