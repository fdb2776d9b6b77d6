package io.sluice.gds.internal.posix;

import io.sluice.gds.internal.Compat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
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

  private final FileChannel channel;
  private final OutputStream buffered;
  private final IOStatisticsStore counters =
      IOStatisticsBinding.iostatisticsStore()
          .withCounters(StreamStatisticNames.STREAM_WRITE_BYTES)
          .build();
  private final AtomicLong written =
      counters.getCounterReference(StreamStatisticNames.STREAM_WRITE_BYTES);
  private final Consumer<IOStatistics> threadCounters = Compat.threadCounters();
  private boolean closed;

  /** Takes over the channel, and goes on from its position. */
  public static FSDataOutputStream open(
      FileChannel channel, int bufferSize, FileSystem.Statistics statistics) throws IOException {
    try {
      return new FSDataOutputStream(
          new HostOutputStream(channel, bufferSize), statistics, channel.position());
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private HostOutputStream(FileChannel channel, int bufferSize) {
    this.channel = channel;
    this.buffered =
        new BufferedOutputStream(
            Channels.newOutputStream(channel), Math.max(bufferSize, LEAST_BUFFER));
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
    channel.force(true);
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
