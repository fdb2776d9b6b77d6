/** Internal: where a map task's records become Spark's committed files. */
@NullMarked
package io.sluice.shuffle.internal.write;

import org.jspecify.annotations.NullMarked;
