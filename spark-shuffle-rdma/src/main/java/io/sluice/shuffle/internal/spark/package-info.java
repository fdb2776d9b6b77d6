/** Internal: starts Sluice inside Spark. Only this package and those below it import Spark. */
@NullMarked
package io.sluice.shuffle.internal.spark;

import org.jspecify.annotations.NullMarked;
