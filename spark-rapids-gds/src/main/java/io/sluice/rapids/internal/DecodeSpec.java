package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.DateTimeRebaseMode;
import org.apache.parquet.schema.MessageType;

/**
 * How a file's chunks become the scan's columns. Files that agree in it can be decoded together.
 *
 * @param schema the file's, cut down to what the scan reads
 */
record DecodeSpec(MessageType schema, DateTimeRebaseMode dates, DateTimeRebaseMode timestamps) {}
