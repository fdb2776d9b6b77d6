package io.sluice.shuffle.internal.read.fetch;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.net.rdma.ReadBuffer;
import io.sluice.shuffle.internal.net.rdma.ReadList;
import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures one request's blocks by the indexes in a peer's ring, unless another task just did. */
final class RingIndex {
  private final PeerPool pool;
  private final BlockRequest request;
  private final MapOutput[] outputs;
  private final ReadBuffer buffer;
  private final @Nullable Stripe[] stripes;

  RingIndex(PeerPool pool, BlockRequest request, MapOutput[] outputs, ReadBuffer buffer) {
    this.pool = pool;
    this.request = request;
    this.outputs = outputs;
    this.buffer = buffer;
    this.stripes = new Stripe[request.size()];
  }

  /** Null if the ring lapped one of the outputs. */
  @Nullable BlockBatch measure() throws IOException {
    BlockBatch batch = new BlockBatch(request);
    for (int block = 0; block < stripes.length; block++) {
      if (stripes[block] == null && !findStripes(block)) {
        return null;
      }
      Stripe stripe = requireNonNull(stripes[block]);
      stripes[block] = null;
      int partition = request.partition(block);
      long end = stripe.offset(partition + 1);
      if (end > outputs[block].placement().dataBytes()) {
        throw Unreadable.damaged(request.mapId(block)); // It would be another output's bytes.
      }
      if (!batch.add(stripe.offset(partition), end, stripe.checksum(partition))) {
        break;
      }
    }
    return batch;
  }

  /** Goes as far as one buffer holds the stripes that are lacking. */
  private boolean findStripes(int from) throws IOException {
    ReadList reads = buffer.newRanges();
    List<Stripe> lacking = new ArrayList<>();
    Stripe stripe = null;
    for (int block = from, used = 0; block < stripes.length; stripes[block++] = stripe) {
      MapOutput output = outputs[block];
      int partition = request.partition(block);
      if (stripe == null || !stripe.covers(output, partition)) {
        stripe = output.latestStripe();
      }
      if (stripe == null || !stripe.covers(output, partition)) {
        stripe = new Stripe(output, partition, request.shuffle());
        if (used + stripe.bytes() > ReadBuffer.DATA_BYTES) {
          break;
        }
        stripe.addReads(reads, used);
        used += stripe.bytes();
        lacking.add(stripe);
      }
    }
    if (lacking.isEmpty()) {
      return true;
    }
    pool.readRing(reads, buffer);
    LongBuffer entries =
        buffer.window(0, ReadBuffer.DATA_BYTES).slice().order(ByteOrder.BIG_ENDIAN).asLongBuffer();
    for (Stripe each : lacking) {
      if (!pool.holds(each.output().placement())) {
        return false;
      }
      each.fill(entries);
      each.output().keep(each);
    }
    return true;
  }
}
