/**
 * Internal: which bytes of a Parquet file a scan needs. It takes no GPU, no RAPIDS and no Spark.
 */
@NullMarked
package io.sluice.gds.internal.parquet;

import org.jspecify.annotations.NullMarked;
