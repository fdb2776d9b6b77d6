/** Internal: small helpers that several layers share. */
@NullMarked
package io.sluice.shuffle.internal.util;

import org.jspecify.annotations.NullMarked;
