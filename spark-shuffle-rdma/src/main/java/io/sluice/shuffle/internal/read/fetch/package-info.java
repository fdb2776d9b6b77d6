/**
 * Internal: gets batches from their owners: the executor's queue, each peer's sources, and the
 * health of their routes. Requests run on Sluice's own threads, which are never interrupted, so a
 * cancelled task cannot leave a READ pending.
 */
@NullMarked
package io.sluice.shuffle.internal.read.fetch;

import org.jspecify.annotations.NullMarked;
