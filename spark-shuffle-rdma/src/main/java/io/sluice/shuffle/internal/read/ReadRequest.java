package io.sluice.shuffle.internal.read;

import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;

/** What Spark asks a reader for. The ends are exclusive. */
public record ReadRequest(
    ShuffleHandle handle,
    int startMapIndex,
    int endMapIndex,
    int startPartition,
    int endPartition,
    TaskContext context,
    ShuffleReadMetricsReporter metrics) {}
