/**
 * Internal: {@code bin/sluice bench} and {@code demo}. A JMH benchmark is in the package of the
 * code that it times.
 */
@NullMarked
package io.sluice.benchmarks;

import org.jspecify.annotations.NullMarked;
