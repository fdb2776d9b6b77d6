/**
 * Internal: the scan. These classes link to RAPIDS's, so none may load before the plugin has
 * checked its version. {@code Cudf} alone needs a GPU.
 */
@NullMarked
package io.sluice.rapids.internal;

import org.jspecify.annotations.NullMarked;
