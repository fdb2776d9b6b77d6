package io.sluice.rapids.internal;

import io.sluice.gds.DevicePath;
import io.sluice.gds.DeviceRead;
import io.sluice.gds.DeviceReport;
import io.sluice.gds.internal.parquet.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** One batch on its way into a device buffer, or already there. */
final class Load implements AutoCloseable {
  /**
   * Buffers that a stuck read may still write to. RAPIDS would free them if they were unreachable.
   */
  private static final List<Gpu.Buffer> LOST = Collections.synchronizedList(new ArrayList<>());

  private final OpenSplit split;
  private final Batch batch;
  private final Gpu.Buffer buffer;
  private final DeviceRead read;
  private boolean hasArrived;

  private Load(OpenSplit split, Batch batch, Gpu.Buffer buffer, DeviceRead read) {
    this.split = split;
    this.batch = batch;
    this.buffer = buffer;
    this.read = read;
  }

  static Load start(OpenSplit split, Batch batch, Gpu gpu) throws IOException {
    Gpu.Buffer buffer = gpu.allocate(batch.bufferSize());
    try {
      return new Load(
          split,
          batch,
          buffer,
          split.stream().readIntoDevice(batch.ranges(buffer.address()), gpu.stream()));
    } catch (IOException | RuntimeException | Error e) {
      buffer.close();
      throw e;
    }
  }

  /**
   * Waits for the bytes. RAPIDS expects that all of a waiting task's memory can be spilled, and
   * this then can.
   */
  void await(ScanMetrics metrics) throws IOException {
    if (!hasArrived) {
      long start = System.nanoTime();
      DeviceReport report = read.await();
      metrics.addTimeSince(ScanMetrics.BUFFER_TIME, start);
      for (DevicePath path : DevicePath.values()) {
        metrics.add(ScanMetrics.bytes(path), report.bytes(path));
      }
      split.reportBytes();
      buffer.allowSpill();
      hasArrived = true;
    }
  }

  PartitionReader<ColumnarBatch> decode(Gpu gpu, ScanMetrics metrics) throws IOException {
    long start = System.nanoTime();
    try {
      return gpu.decode(buffer, batch.footer(split.schema()), split.schema(), split.file());
    } finally {
      metrics.addTimeSince(ScanMetrics.DECODE_TIME, start);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      read.close();
    } catch (IOException e) {
      LOST.add(buffer);
      throw e;
    }
    buffer.close();
  }
}
