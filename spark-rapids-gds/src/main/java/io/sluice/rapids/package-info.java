/** The plugin that gives RAPIDS Sluice's Parquet scan. It is the one public class of this jar. */
@NullMarked
package io.sluice.rapids;

import org.jspecify.annotations.NullMarked;
