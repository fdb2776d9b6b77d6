/**
 * Internal: control messages over Spark's RPC, whose authentication and encryption they inherit.
 */
@NullMarked
package io.sluice.shuffle.internal.spark.control;

import org.jspecify.annotations.NullMarked;
