/** Internal: runs the benchmarks' applications in turns, and keeps their results. */
@NullMarked
package io.sluice.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
