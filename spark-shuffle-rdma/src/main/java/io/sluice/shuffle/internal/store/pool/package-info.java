/**
 * Internal: the memory that peers can read: a ring of outputs, staging slots, and their guard
 * words.
 */
@NullMarked
package io.sluice.shuffle.internal.store.pool;

import org.jspecify.annotations.NullMarked;
