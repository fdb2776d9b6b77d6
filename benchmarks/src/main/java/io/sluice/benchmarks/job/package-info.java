/** Internal: the Spark application that each arm of a benchmark submits, and its workloads. */
@NullMarked
package io.sluice.benchmarks.job;

import org.jspecify.annotations.NullMarked;
