package io.sluice.rapids.internal;

import io.sluice.gds.internal.parquet.Batch;
import java.util.List;

/** What goes into one buffer and one decode: row groups of one split, or all those of several. */
record Job(List<Part> parts) {
  record Part(OpenSplit split, Batch batch) {}

  Batch batch() {
    return new Batch(parts.stream().flatMap(part -> part.batch.rowGroups().stream()).toList());
  }

  OpenSplit first() {
    return parts.get(0).split;
  }
}
