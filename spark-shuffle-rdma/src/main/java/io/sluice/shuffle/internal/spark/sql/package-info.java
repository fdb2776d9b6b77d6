/**
 * Internal: a short cut for Spark SQL's rows, which gives the bytes of its serializer without that
 * one's layers of streams. Sluice runs without this package where Spark SQL is missing or differs.
 */
@NullMarked
package io.sluice.shuffle.internal.spark.sql;

import org.jspecify.annotations.NullMarked;
