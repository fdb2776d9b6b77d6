/** Internal: small helpers that both of Sluice's jars use. */
@NullMarked
package io.sluice.internal.util;

import org.jspecify.annotations.NullMarked;
