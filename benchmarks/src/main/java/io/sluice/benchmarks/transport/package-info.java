/** Internal: {@code bin/sluice bench transport}. */
@NullMarked
package io.sluice.benchmarks.transport;

import org.jspecify.annotations.NullMarked;
