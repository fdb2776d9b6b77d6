/**
 * Internal: Spark SQL's rows, packed by column; docs/architecture.md has the format. The readers
 * are built for Java 8, so that an executor that cannot run Sluice still reads what the others
 * wrote.
 */
@NullMarked
package io.sluice.shuffle.internal.format.packing;

import org.jspecify.annotations.NullMarked;
