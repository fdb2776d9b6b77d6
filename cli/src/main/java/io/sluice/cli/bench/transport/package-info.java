/** Internal: {@code bin/sluice bench transport}. */
@NullMarked
package io.sluice.cli.bench.transport;

import org.jspecify.annotations.NullMarked;
