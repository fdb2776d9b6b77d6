/**
 * Internal: the settings of {@code gds://}, and the stream that joins its host and device sides.
 */
@NullMarked
package io.sluice.gds.internal;

import org.jspecify.annotations.NullMarked;
