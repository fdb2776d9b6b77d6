/** Internal: the few Linux calls that the JDK does not offer. */
@NullMarked
package io.sluice.internal.linux;

import org.jspecify.annotations.NullMarked;
