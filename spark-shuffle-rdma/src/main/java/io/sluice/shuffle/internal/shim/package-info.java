/**
 * Internal: all that differs between the Sparks, the Scalas and the Javas that the shuffle meets,
 * and the checks that it can run on them at all. Only {@code PlatformCheck} looks at a version
 * number: the others look once at what this Spark has.
 */
@NullMarked
package io.sluice.shuffle.internal.shim;

import org.jspecify.annotations.NullMarked;
