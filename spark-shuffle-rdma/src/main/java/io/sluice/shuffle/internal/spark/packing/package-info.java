/**
 * SQL rows, packed by column; docs/architecture.md has the format. The reading half is built for
 * Java 8, so that an executor on which Sluice is off can read what the others wrote.
 */
@NullMarked
package io.sluice.shuffle.internal.spark.packing;

import org.jspecify.annotations.NullMarked;
