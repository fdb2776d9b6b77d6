/** Internal: the counts of each task, executor and shuffle, and the driver's sums of them. */
@NullMarked
package io.sluice.shuffle.internal.metrics;

import org.jspecify.annotations.NullMarked;
