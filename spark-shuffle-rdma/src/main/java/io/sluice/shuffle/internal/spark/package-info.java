/**
 * Internal: starts Sluice inside Spark. The pool, the transports and the fetching know nothing of
 * it.
 */
@NullMarked
package io.sluice.shuffle.internal.spark;

import org.jspecify.annotations.NullMarked;
