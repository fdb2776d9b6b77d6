package io.sluice.gds.internal.parquet;

import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/** One column of one row group, where its bytes really lie. */
public record ColumnChunk(ColumnChunkMetaData metadata, long offset, long length) {
  public boolean isAsTheFooterSays() {
    return length == metadata.getTotalSize();
  }
}
