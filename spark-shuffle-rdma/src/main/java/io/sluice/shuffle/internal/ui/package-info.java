/** Internal: the Sluice tab. It is built for Java 17, on which a history server may run. */
@NullMarked
package io.sluice.shuffle.internal.ui;

import org.jspecify.annotations.NullMarked;
