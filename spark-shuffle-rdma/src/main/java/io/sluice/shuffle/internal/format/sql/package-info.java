/**
 * Internal: Spark SQL's rows without their serializer's streams. It is loaded by name, and Sluice
 * runs without it where Spark SQL is missing or differs.
 */
@NullMarked
package io.sluice.shuffle.internal.format.sql;

import org.jspecify.annotations.NullMarked;
