/** Internal: writes a map task's output into Spark's files, in Spark's format. */
@NullMarked
package io.sluice.shuffle.internal.spark.write;

import org.jspecify.annotations.NullMarked;
