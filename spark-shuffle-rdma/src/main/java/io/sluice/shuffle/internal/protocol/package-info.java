/**
 * Internal: what executors say to each other: requests for blocks, the batches that answer them,
 * the reasons for a refusal, and their encoding.
 */
@NullMarked
package io.sluice.shuffle.internal.protocol;

import org.jspecify.annotations.NullMarked;
