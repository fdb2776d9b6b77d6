/**
 * Internal: fetching verified bytes of map outputs from peers. All of it runs on Sluice's own
 * threads, which are never interrupted, so a cancelled task cannot leave a READ pending.
 */
@NullMarked
package io.sluice.shuffle.internal.fetch;

import org.jspecify.annotations.NullMarked;
