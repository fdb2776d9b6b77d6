/** Internal: combines and sorts records as objects, and spills them when memory runs short. */
@NullMarked
package io.sluice.shuffle.internal.spark.sort;

import org.jspecify.annotations.NullMarked;
