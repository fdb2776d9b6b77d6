/** Internal: {@code bin/sluice bench gds}. */
@NullMarked
package io.sluice.benchmarks.gds;

import org.jspecify.annotations.NullMarked;
