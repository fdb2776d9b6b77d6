package io.sluice.rapids.internal;

import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Travels to the executors, and makes each task's reader.
 *
 * @param rapids reads whatever we decline
 */
public record ScanFactory(
    ScanSpec spec,
    Broadcast<SerializableConfiguration> hadoop,
    ScanMetrics metrics,
    Gpu gpu,
    PartitionReaderFactory rapids)
    implements PartitionReaderFactory {
  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException("A GPU scan gives batches, not rows");
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    return new ScanReader(this, (FilePartition) partition);
  }

  Configuration conf() {
    return hadoop.value().value();
  }
}
