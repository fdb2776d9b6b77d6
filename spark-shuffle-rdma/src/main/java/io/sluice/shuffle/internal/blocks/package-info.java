/** Internal: the words that readers and owners share: blocks, requests, batches and failures. */
@NullMarked
package io.sluice.shuffle.internal.blocks;

import org.jspecify.annotations.NullMarked;
