/** Internal: the Sluice tab. */
@NullMarked
package io.sluice.shuffle.internal.ui;

import org.jspecify.annotations.NullMarked;
