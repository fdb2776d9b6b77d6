/**
 * Internal: Hadoop's operations on POSIX mounts, through NIO and one call to libc. No process is
 * forked. NIO's exceptions pass through, for {@link io.sluice.gds.internal.posix.Failures} to
 * translate.
 */
@NullMarked
package io.sluice.gds.internal.posix;

import org.jspecify.annotations.NullMarked;
