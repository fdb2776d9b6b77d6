/**
 * The {@code gds://} file system, and its reads into GPU memory. This package is public; those
 * under {@code io.sluice.gds.internal} may change in any release.
 */
@NullMarked
package io.sluice.gds;

import org.jspecify.annotations.NullMarked;
