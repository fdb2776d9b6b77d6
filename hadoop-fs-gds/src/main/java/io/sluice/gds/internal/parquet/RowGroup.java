package io.sluice.gds.internal.parquet;

import java.util.List;

/** The wanted chunks of a row group that has rows, and was not pruned. */
public record RowGroup(long rows, List<Chunk> chunks) {
  long bytes() {
    return chunks.stream().mapToLong(Chunk::length).sum();
  }
}
