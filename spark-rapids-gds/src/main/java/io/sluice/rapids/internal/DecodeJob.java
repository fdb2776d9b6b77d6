package io.sluice.rapids.internal;

import io.sluice.gds.internal.parquet.RowGroupBatch;
import java.util.List;

/** What goes into one buffer and one decode: row groups of one split, or all those of several. */
record DecodeJob(List<Part> parts) {
  record Part(OpenSplit split, RowGroupBatch batch) {}

  RowGroupBatch batch() {
    return new RowGroupBatch(
        parts.stream().flatMap(part -> part.batch.rowGroups().stream()).toList());
  }

  OpenSplit first() {
    return parts.get(0).split;
  }
}
