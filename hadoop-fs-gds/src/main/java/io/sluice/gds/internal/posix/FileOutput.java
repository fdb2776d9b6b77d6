package io.sluice.gds.internal.posix;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Unbuffered writes to a file, which keep its sidecar true. */
public abstract sealed class FileOutput extends OutputStream {
  private static final Logger LOG = LoggerFactory.getLogger(FileOutput.class);

  /** Java writes from the heap through a native copy. One this small stays in the CPU's cache. */
  private static final int SLICE = 256 << 10;

  private long position;

  private FileOutput(long position) {
    this.position = position;
  }

  long position() {
    return position;
  }

  abstract void writeSlice(byte[] bytes, int offset, int length) throws IOException;

  abstract void force() throws IOException;

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value});
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int at = offset, end = offset + length; at < end; ) {
      int count = Math.min(SLICE, end - at);
      writeSlice(bytes, at, count);
      at += count;
      position += count;
    }
  }

  /** A file from its start. It gets its sidecar as it is closed. */
  static final class Created extends FileOutput {
    private final Path file;
    private final UninterruptibleChannel channel;
    private @Nullable ChecksumWriter sums;

    Created(Path file, UninterruptibleChannel channel, @Nullable ChecksumWriter sums) {
      super(0);
      this.file = file;
      this.channel = channel;
      this.sums = sums;
    }

    @Override
    void writeSlice(byte[] bytes, int offset, int length) throws IOException {
      channel.write(position(), ByteBuffer.wrap(bytes, offset, length));
      if (sums != null) {
        try {
          sums.update(bytes, offset, length);
        } catch (IOException e) {
          sums.close();
          sums = null;
          warn(e);
        }
      }
    }

    @Override
    void force() throws IOException {
      channel.force();
    }

    @Override
    public void close() throws IOException {
      try (channel;
          ChecksumWriter finished = sums) {
        try {
          if (finished != null) {
            finished.publish();
          }
        } catch (IOException e) {
          warn(e);
        }
      }
    }

    /** The file may have been renamed while it was open, which is no reason to fail its writer. */
    private void warn(IOException cause) {
      LOG.warn("{} gets no checksums: {}", file, cause.toString());
    }
  }

  /** The end of a file, where others may be appending too, so that no sidecar could be trusted. */
  static final class Appended extends FileOutput {
    private final Path file;
    private final FileOutputStream out;

    Appended(Path file) throws IOException {
      super(Files.size(file));
      this.file = file;
      Sidecars.dropThroughLink(file);
      out = new FileOutputStream(file.toFile(), /* append= */ true);
      Sidecars.tryDropping(file);
    }

    @Override
    void writeSlice(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    void force() throws IOException {
      out.getFD().sync();
    }

    @Override
    public void close() throws IOException {
      try (out) {
        Sidecars.dropThroughLink(file);
      }
    }
  }
}
