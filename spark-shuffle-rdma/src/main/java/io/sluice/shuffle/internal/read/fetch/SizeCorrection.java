package io.sluice.shuffle.internal.read.fetch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockRequest;

/**
 * Learns how long a shuffle's blocks are beside the sizes in its map statuses. Those are stock
 * Spark's, so requests that were cut by them alone would fill a fraction of a batch of packed rows.
 */
final class SizeCorrection {
  private static final double WEIGHT_OF_LATEST = 0.25;

  /** Zero until a batch has come. */
  @GuardedBy("this")
  private double factor;

  /** Each batch weighs the same, so that one huge block does not speak for the others. */
  synchronized void learn(BlockBatch batch) {
    BlockRequest request = batch.request();
    long estimate = 0;
    for (int block = 0; block < batch.count(); block++) {
      estimate += request.blocks().estimate(request.from() + block);
    }
    long length = request.skip() + batch.size() + batch.rest();
    double latest = length >= estimate ? 1 : (double) length / (double) estimate;
    factor = factor == 0 ? latest : factor + WEIGHT_OF_LATEST * (latest - factor);
  }

  /** What to multiply a status's size by. */
  synchronized double factor() {
    return factor == 0 ? 1 : factor;
  }
}
