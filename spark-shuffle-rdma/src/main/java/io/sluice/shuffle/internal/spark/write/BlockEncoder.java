package io.sluice.shuffle.internal.spark.write;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.spark.codec.BlockFormat;
import io.sluice.shuffle.internal.spark.codec.Lz4;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.ZStdCompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Compresses one block after another, each as a stream of Spark's codec. LZ4 and Zstandard keep one
 * state for all blocks; Snappy's and LZF's streams recycle their buffers themselves.
 */
final class BlockEncoder implements Closeable {
  private final @Nullable CompressionCodec codec;
  private final Gate sink;
  private final @Nullable OutputStream reused;
  private final byte[] endMark;
  private @Nullable OutputStream single;

  BlockEncoder(BlockFormat format, OutputStream out) throws IOException {
    SparkConf conf = format.settings().conf();
    codec = format.codec();
    sink = new Gate(out);
    if (codec != null && format.isLz4()) {
      int blockSize =
          Math.toIntExact((Long) conf.get(SparkSettings.ENTRIES.IO_COMPRESSION_LZ4_BLOCKSIZE()));
      reused = Lz4.encode(sink, blockSize, ThriftyCompressor::new);
      ByteArrayOutputStream emptyStream = new ByteArrayOutputStream();
      codec.compressedOutputStream(emptyStream).close();
      endMark = emptyStream.toByteArray();
    } else if (codec != null
        && codec.getClass() == ZStdCompressionCodec.class
        && !conf.contains("spark.io.compression.zstd.strategy")) {
      // This stream ends a frame at each flush, but takes no strategy.
      reused = codec.compressedContinuousOutputStream(sink);
      endMark = new byte[0];
    } else {
      reused = codec == null ? sink : null;
      endMark = new byte[0];
    }
  }

  /** Starts a block, and returns the stream for its content. */
  OutputStream begin() {
    if (reused != null) {
      return reused;
    }
    single = requireNonNull(codec).compressedOutputStream(sink);
    return single;
  }

  void end() throws IOException {
    if (reused != null) {
      reused.flush();
      sink.write(endMark);
    } else {
      closeSingle();
    }
  }

  private void closeSingle() throws IOException {
    OutputStream open = single;
    single = null;
    if (open != null) {
      open.close();
    }
  }

  /** Frees the codec's state. What a codec writes as it closes belongs to no block. */
  @Override
  public void close() throws IOException {
    sink.target = OutputStream.nullOutputStream();
    closeSingle();
    if (reused != null) {
      reused.close();
    }
  }

  /** Passes writes on, but neither flushes nor closes. */
  private static final class Gate extends OutputStream {
    OutputStream target;

    Gate(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
      target.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      target.write(bytes, offset, length);
    }
  }
}
