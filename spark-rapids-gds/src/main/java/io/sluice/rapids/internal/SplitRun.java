package io.sluice.rapids.internal;

import java.util.List;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/** Neighbouring splits of a task that have the same reader. */
sealed interface SplitRun permits SplitGroup, SplitRun.OfRapids {
  /** Declined splits. RAPIDS gets them all together, so that it can still join small files. */
  record OfRapids(List<PartitionedFile> files) implements SplitRun {}
}
