/**
 * Internal: Hadoop's operations on POSIX mounts, through NIO alone. No process is forked, and no
 * library loaded.
 */
@NullMarked
package io.sluice.gds.internal.posix;

import org.jspecify.annotations.NullMarked;
