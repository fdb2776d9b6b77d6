/** Internal: Sluice's settings, and those of Spark that it obeys. */
@NullMarked
package io.sluice.shuffle.internal.spark.config;

import org.jspecify.annotations.NullMarked;
