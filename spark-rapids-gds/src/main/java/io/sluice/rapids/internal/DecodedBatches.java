package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.Arm;
import com.nvidia.spark.rapids.GpuColumnarBatchWithPartitionValuesIterator;
import com.nvidia.spark.rapids.GpuSemaphore$;
import com.nvidia.spark.rapids.RmmRapidsRetryIterator;
import com.nvidia.spark.rapids.SpillPriorities;
import com.nvidia.spark.rapids.SpillableColumnarBatch;
import com.nvidia.spark.rapids.SpillableColumnarBatch$;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** The batches of one decode. RAPIDS can spill them until they are asked for. */
final class DecodedBatches implements PartitionReader<ColumnarBatch> {
  private final Deque<SpillableColumnarBatch> batches = new ArrayDeque<>();
  private final Iterator<ColumnarBatch> withPartitionValues;

  DecodedBatches(List<Gpu.Share> shares, StructType partitionSchema, long columnBytes) {
    withPartitionValues =
        new GpuColumnarBatchWithPartitionValuesIterator(
            new Unspilled(),
            shares.stream()
                .map(share -> share.file().partitionValues())
                .toArray(InternalRow[]::new),
            shares.stream().mapToLong(Gpu.Share::rows).toArray(),
            partitionSchema,
            columnBytes);
  }

  /** Takes the batch over. */
  void add(ColumnarBatch batch) {
    batches.add(
        SpillableColumnarBatch$.MODULE$.apply(batch, SpillPriorities.ACTIVE_ON_DECK_PRIORITY()));
  }

  private final class Unspilled extends AbstractIterator<ColumnarBatch> {
    @Override
    public boolean hasNext() {
      return !batches.isEmpty();
    }

    @Override
    public ColumnarBatch next() {
      // This closes the spillable one.
      return RmmRapidsRetryIterator.withRetryNoSplit(
          batches.remove(), SpillableColumnarBatch::getColumnarBatch);
    }
  }

  @Override
  public boolean next() {
    return withPartitionValues.hasNext();
  }

  @Override
  public ColumnarBatch get() {
    GpuSemaphore$.MODULE$.acquireIfNecessary(TaskContext.get());
    return withPartitionValues.next();
  }

  @Override
  public void close() {
    while (!batches.isEmpty()) {
      Arm.withResource(batches.remove(), unused -> true); // Its close() declares Exception.
    }
  }
}
