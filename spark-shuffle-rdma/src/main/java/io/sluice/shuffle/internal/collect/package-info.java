/**
 * Internal: combines and sorts the records of RDDs, for the writer and the reader, and spills them
 * when memory runs short.
 */
@NullMarked
package io.sluice.shuffle.internal.collect;

import org.jspecify.annotations.NullMarked;
