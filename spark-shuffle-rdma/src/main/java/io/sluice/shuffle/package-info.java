/** The two classes that switch Sluice's shuffle on. Everything below this package is internal. */
@NullMarked
package io.sluice.shuffle;

import org.jspecify.annotations.NullMarked;
