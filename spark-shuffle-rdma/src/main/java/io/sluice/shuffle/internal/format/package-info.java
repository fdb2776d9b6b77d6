/** Internal: the bytes of a block, in both directions. */
@NullMarked
package io.sluice.shuffle.internal.format;

import org.jspecify.annotations.NullMarked;
