package io.sluice.shuffle.internal.entry;

import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;

/** What Spark asks a reader for. The ends are exclusive. */
public final class ReadRequest {
  private final ShuffleHandle handle;
  private final int startMapIndex;
  private final int endMapIndex;
  private final int startPartition;
  private final int endPartition;
  private final TaskContext context;
  private final ShuffleReadMetricsReporter metrics;

  public ReadRequest(
      ShuffleHandle handle,
      int startMapIndex,
      int endMapIndex,
      int startPartition,
      int endPartition,
      TaskContext context,
      ShuffleReadMetricsReporter metrics) {
    this.handle = handle;
    this.startMapIndex = startMapIndex;
    this.endMapIndex = endMapIndex;
    this.startPartition = startPartition;
    this.endPartition = endPartition;
    this.context = context;
    this.metrics = metrics;
  }

  public ShuffleHandle handle() {
    return handle;
  }

  public int startMapIndex() {
    return startMapIndex;
  }

  public int endMapIndex() {
    return endMapIndex;
  }

  public int startPartition() {
    return startPartition;
  }

  public int endPartition() {
    return endPartition;
  }

  public TaskContext context() {
    return context;
  }

  public ShuffleReadMetricsReporter metrics() {
    return metrics;
  }
}
