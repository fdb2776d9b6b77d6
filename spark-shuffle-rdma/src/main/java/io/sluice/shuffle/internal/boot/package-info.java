/**
 * Internal: starts Sluice in a driver or an executor. {@code ShuffleNode} wires the other packages
 * together.
 */
@NullMarked
package io.sluice.shuffle.internal.boot;

import org.jspecify.annotations.NullMarked;
