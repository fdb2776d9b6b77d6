package io.sluice.gds.internal.posix;

import io.sluice.gds.internal.HadoopReleases;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSExceptionMessages;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.fs.impl.StoreImplementationUtils;
import org.apache.hadoop.fs.statistics.IOStatistics;
import org.apache.hadoop.fs.statistics.IOStatisticsSource;
import org.apache.hadoop.fs.statistics.StreamStatisticNames;
import org.apache.hadoop.fs.statistics.impl.IOStatisticsBinding;
import org.apache.hadoop.fs.statistics.impl.IOStatisticsStore;

/** Buffered writes to a file. */
public final class HostOutputStream extends OutputStream
    implements Syncable, StreamCapabilities, IOStatisticsSource {
  private static final int LEAST_BUFFER = 64 << 10;

  private final FileOutput file;
  private final OutputStream buffered;
  private final IOStatisticsStore counters =
      IOStatisticsBinding.iostatisticsStore()
          .withCounters(StreamStatisticNames.STREAM_WRITE_BYTES)
          .build();
  private final AtomicLong written =
      counters.getCounterReference(StreamStatisticNames.STREAM_WRITE_BYTES);
  private final Consumer<IOStatistics> threadCounters = HadoopReleases.threadCounters();
  private boolean closed;

  /** Takes over the file, and goes on from its position. */
  public static FSDataOutputStream open(
      FileOutput file, int bufferSize, FileSystem.Statistics statistics) {
    return new FSDataOutputStream(
        new HostOutputStream(file, bufferSize), statistics, file.position());
  }

  private HostOutputStream(FileOutput file, int bufferSize) {
    this.file = file;
    this.buffered = new BufferedOutputStream(file, Math.max(bufferSize, LEAST_BUFFER));
  }

  @Override
  public void write(int value) throws IOException {
    checkOpen();
    buffered.write(value);
    written.incrementAndGet();
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    checkOpen();
    buffered.write(bytes, offset, length);
    written.addAndGet(length);
  }

  @Override
  public void flush() throws IOException {
    if (!closed) {
      buffered.flush();
    }
  }

  @Override
  public void hflush() throws IOException {
    checkOpen();
    flush();
  }

  @Override
  public void hsync() throws IOException {
    hflush();
    file.force();
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw new IOException(FSExceptionMessages.STREAM_IS_CLOSED);
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      threadCounters.accept(counters);
      buffered.close();
    }
  }

  @Override
  public IOStatistics getIOStatistics() {
    return counters;
  }

  @Override
  public boolean hasCapability(String capability) {
    return IOSTATISTICS.equalsIgnoreCase(capability)
        || IOSTATISTICS_CONTEXT.equalsIgnoreCase(capability)
        || StoreImplementationUtils.isProbeForSyncable(capability);
  }
}
