/** Internal: the seam between the classes that any Java and Spark can load, and the rest. */
@NullMarked
package io.sluice.shuffle.internal.entry;

import org.jspecify.annotations.NullMarked;
