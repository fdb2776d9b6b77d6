/**
 * Has Spark take {@code file:///t} and {@code gds:///t} for one directory. It links to Spark 3.5
 * and 4 on both Scalas, so it calls by name whatever differs between them.
 */
@NullMarked
package io.sluice.gds.internal.spark;

import org.jspecify.annotations.NullMarked;
