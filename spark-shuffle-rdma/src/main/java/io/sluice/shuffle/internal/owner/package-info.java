/** Internal: what an executor does for the readers of its map outputs, and how they ask for it. */
@NullMarked
package io.sluice.shuffle.internal.owner;

import org.jspecify.annotations.NullMarked;
