/** Internal: reading ranges of a peer's pool into a local buffer, whatever carries the bytes. */
@NullMarked
package io.sluice.shuffle.internal.transport;

import org.jspecify.annotations.NullMarked;
