/**
 * Internal: turns fetched batches into a reduce task's records. All of it runs on the task's
 * thread.
 */
@NullMarked
package io.sluice.shuffle.internal.spark.read;

import org.jspecify.annotations.NullMarked;
