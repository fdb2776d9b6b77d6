/** Internal: the commands about {@code gds://}. */
@NullMarked
package io.sluice.cli.gds;

import org.jspecify.annotations.NullMarked;
