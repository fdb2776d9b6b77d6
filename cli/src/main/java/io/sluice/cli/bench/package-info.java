/** Internal: runs the benchmarks' applications in turns, and keeps their results. */
@NullMarked
package io.sluice.cli.bench;

import org.jspecify.annotations.NullMarked;
