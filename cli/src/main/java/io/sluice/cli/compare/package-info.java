/** Internal: {@code bin/sluice compare}, which sets two runs side by side. */
@NullMarked
package io.sluice.cli.compare;

import org.jspecify.annotations.NullMarked;
