package io.sluice.shuffle.internal.write;

import io.sluice.shuffle.internal.metrics.Traffic;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;

/** The task that a writer works for. */
public record MapTask(
    int shuffleId,
    long mapId,
    ShuffleDependency<?, ?, ?> dependency,
    TaskContext context,
    ShuffleWriteMetricsReporter metrics,
    Traffic traffic) {}
