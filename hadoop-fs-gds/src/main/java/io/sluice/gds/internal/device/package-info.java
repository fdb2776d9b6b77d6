/** Internal: reads from files into device memory, by cuFile or through pinned buffers. */
@NullMarked
package io.sluice.gds.internal.device;

import org.jspecify.annotations.NullMarked;
