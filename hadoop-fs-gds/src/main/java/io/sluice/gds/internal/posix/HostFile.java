package io.sluice.gds.internal.posix;

import io.sluice.gds.internal.HadoopReleases;
import io.sluice.internal.util.Threads;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.FileRange;
import org.jspecify.annotations.Nullable;

/** Positioned reads of an open file, for any number of threads. */
record HostFile(FileVersion version, UninterruptibleChannel channel, @Nullable ChecksumReader sums)
    implements Closeable {
  /**
   * NIO reads into the heap through a native buffer of the same size. One this small stays in the
   * CPU's cache, and a smaller one costs more system calls than {@code RawLocalFileSystem} makes.
   */
  private static final int HEAP_SLICE = 1 << 20;

  /** Below this, handing a range to another thread costs more than reading it. */
  private static final int PARALLEL_RANGE = 64 << 10;

  private static final ExecutorService READERS =
      Threads.bounded(
          "gds-host", Math.max(8, Runtime.getRuntime().availableProcessors()), Integer.MAX_VALUE);

  long size() throws IOException {
    return channel.size();
  }

  /** Reads until the target is full or the file ends, and returns the count. */
  int read(long offset, ByteBuffer target) throws IOException {
    int start = target.position();
    int limit = target.limit();
    if (sums != null) {
      sums.read(offset, target);
      // Beyond lies only what was appended after the file was opened, which has no checksums.
      if (offset + (target.position() - start) < version.length()) {
        return target.position() - start;
      }
    }
    int slice = target.isDirect() ? Integer.MAX_VALUE : HEAP_SLICE;
    try {
      for (int at = target.position(); at < limit; at = target.position()) {
        int wanted = Math.min(slice, limit - at);
        if (channel.read(offset + (at - start), target.limit(at + wanted)) < wanted) {
          break;
        }
      }
    } finally {
      target.limit(limit);
    }
    return target.position() - start;
  }

  void readFully(long offset, ByteBuffer target) throws IOException {
    int length = target.remaining();
    if (read(offset, target) < length) {
      throw new EOFException(
          "%s ends before the %d bytes at %d do".formatted(version.path(), length, offset));
    }
  }

  /** Starts each range's read, and returns the sum of their lengths. */
  long readVectored(
      List<? extends FileRange> ranges,
      IntFunction<ByteBuffer> allocate,
      Consumer<ByteBuffer> release)
      throws IOException {
    long bytes = 0;
    for (FileRange range : HadoopReleases.validate(ranges)) {
      // A pool may hand out more than was asked for.
      ByteBuffer target = allocate.apply(range.getLength()).clear().limit(range.getLength());
      CompletableFuture<ByteBuffer> data = new CompletableFuture<>();
      range.setData(data);
      Executor reader =
          ranges.size() > 1 && range.getLength() >= PARALLEL_RANGE ? READERS : Runnable::run;
      reader.execute(
          () -> {
            try {
              readFully(range.getOffset(), target);
              data.complete(target.flip());
            } catch (IOException | RuntimeException | Error e) {
              data.completeExceptionally(e);
              release.accept(target);
            }
          });
      bytes += range.getLength();
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (sums != null) {
        sums.close();
      }
    }
  }
}
