/** Internal: owning types over cuFile. An address may be of device or of host memory. */
@NullMarked
package io.sluice.internal.cufile;

import org.jspecify.annotations.NullMarked;
