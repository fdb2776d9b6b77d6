/**
 * Internal: how executors find and reach each other, with Spark's authentication and encryption.
 */
@NullMarked
package io.sluice.shuffle.internal.spark.control;

import org.jspecify.annotations.NullMarked;
