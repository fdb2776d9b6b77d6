package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.GpuMetric;
import com.nvidia.spark.rapids.GpuReadParquetFileFormat;
import com.nvidia.spark.rapids.RapidsConf;
import io.sluice.gds.internal.GdsSettings;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.util.SerializableConfiguration;

/** RAPIDS's Parquet format, with our reader in front of its own. */
public final class GdsParquetFormat extends GpuReadParquetFileFormat implements MeteredFormat {
  private static final long serialVersionUID = 1;

  @Override
  public Map<String, GpuMetric> createMetrics(SparkContext context) {
    return ScanMetrics.create(context);
  }

  /** Ours takes a task's files together, so as to read one while it decodes another. */
  @Override
  public boolean isPerFileReadEnabled(RapidsConf conf) {
    return false;
  }

  @Override
  public ScanFactory createMultiFileReaderFactory(
      Broadcast<SerializableConfiguration> hadoop, Filter[] filters, GpuFileSourceScanExec scan) {
    // Bad settings fail here, rather than send every file to RAPIDS.
    var unused = GdsSettings.of(hadoop.value().value());
    ScanSpec spec = ScanSpec.of(scan, filters, GdsSettings.scanBatchSize(hadoop.value().value()));
    return new ScanFactory(
        spec,
        hadoop,
        new ScanMetrics(scan.allMetrics()),
        Cudf.of(scan, spec),
        super.createMultiFileReaderFactory(hadoop, filters, scan));
  }
}
