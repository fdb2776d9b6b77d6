/** Internal: carries the counts from executors to the driver, Spark's metrics and the event log. */
@NullMarked
package io.sluice.shuffle.internal.spark.metrics;

import org.jspecify.annotations.NullMarked;
