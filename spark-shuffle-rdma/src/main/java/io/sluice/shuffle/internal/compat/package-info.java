/**
 * Internal: all that differs between the Sparks and the Scalas that the shuffle runs on. Each class
 * looks once at what this Spark has, and none looks at a version number.
 */
@NullMarked
package io.sluice.shuffle.internal.compat;

import org.jspecify.annotations.NullMarked;
