/** Internal: Sluice's settings, those of Spark that it obeys, and its edits to them. */
@NullMarked
package io.sluice.shuffle.internal.conf;

import org.jspecify.annotations.NullMarked;
