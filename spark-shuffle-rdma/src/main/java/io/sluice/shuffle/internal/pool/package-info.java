/** Internal: the memory that an executor lets its peers read, and the protocol that guards it. */
@NullMarked
package io.sluice.shuffle.internal.pool;

import org.jspecify.annotations.NullMarked;
