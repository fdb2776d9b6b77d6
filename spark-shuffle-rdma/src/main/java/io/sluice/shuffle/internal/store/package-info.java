/**
 * Internal: where committed outputs are kept: Spark's files, a cache of the open ones, and batches
 * gathered from them.
 */
@NullMarked
package io.sluice.shuffle.internal.store;

import org.jspecify.annotations.NullMarked;
