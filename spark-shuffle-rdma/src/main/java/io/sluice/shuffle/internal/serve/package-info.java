/**
 * Internal: offers an executor's outputs to its peers: it publishes them in the pool, and answers
 * requests for them.
 */
@NullMarked
package io.sluice.shuffle.internal.serve;

import org.jspecify.annotations.NullMarked;
