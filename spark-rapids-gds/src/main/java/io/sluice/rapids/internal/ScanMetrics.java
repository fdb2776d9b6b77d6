package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.GpuMetric;
import io.sluice.gds.DevicePath;
import io.sluice.gds.internal.parquet.DeclinedException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/**
 * The scan's SQL metrics: ours, and those of RAPIDS's that its own reader would fill. Users see
 * their names.
 */
final class ScanMetrics implements Serializable {
  private static final long serialVersionUID = 1;

  static final String SPLITS_READ = "gds splits read";
  static final String BATCHES = "numOutputBatches";
  static final String FILTER_TIME = "filterTime";
  static final String BUFFER_TIME = "bufferTime";
  static final String DECODE_TIME = "gpuDecodeTime";

  private final HashMap<String, GpuMetric> byKey = new HashMap<>();

  ScanMetrics(scala.collection.Map<String, GpuMetric> metrics) {
    for (var each = metrics.iterator(); each.hasNext(); ) {
      var metric = each.next();
      byKey.put(metric._1(), metric._2());
    }
  }

  static Map<String, GpuMetric> create(SparkContext context) {
    Map<String, GpuMetric> metrics = new HashMap<>();
    for (DevicePath path : DevicePath.values()) {
      metrics.put(
          bytes(path), GpuMetric.wrap(SQLMetrics.createSizeMetric(context, bytes(path), -1)));
    }
    Stream.concat(
            Stream.of(SPLITS_READ),
            Stream.of(DeclinedException.Reason.values()).map(ScanMetrics::declined))
        .forEach(name -> metrics.put(name, GpuMetric.wrap(SQLMetrics.createMetric(context, name))));
    return metrics;
  }

  static String bytes(DevicePath path) {
    return "gds bytes, " + path;
  }

  static String declined(DeclinedException.Reason reason) {
    return "gds splits declined, " + reason;
  }

  /** Ours are absent where a later rule has copied the scan into RAPIDS's own class. */
  void add(String key, long amount) {
    GpuMetric metric = byKey.get(key);
    if (metric != null && amount > 0) {
      metric.add(amount);
    }
  }

  void addTimeSince(String key, long startNanos) {
    add(key, System.nanoTime() - startNanos);
  }
}
