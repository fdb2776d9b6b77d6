/**
 * Internal: where a reduce task's blocks become records, with Spark's fetcher as the last source.
 * All of it runs on the task's thread.
 */
@NullMarked
package io.sluice.shuffle.internal.read;

import org.jspecify.annotations.NullMarked;
