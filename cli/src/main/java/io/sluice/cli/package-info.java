/** Internal: the programs behind {@code bin/sluice}, which is their only supported way in. */
@NullMarked
package io.sluice.cli;

import org.jspecify.annotations.NullMarked;
