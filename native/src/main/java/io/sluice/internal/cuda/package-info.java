/**
 * Internal: owning types over the CUDA driver API. All but {@link
 * io.sluice.internal.cuda.CudaContext} need a context to be current on the calling thread.
 */
@NullMarked
package io.sluice.internal.cuda;

import org.jspecify.annotations.NullMarked;
