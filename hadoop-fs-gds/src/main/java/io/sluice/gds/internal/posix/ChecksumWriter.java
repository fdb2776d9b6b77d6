package io.sluice.gds.internal.posix;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Sums a new file's bytes under a temporary name, which becomes its sidecar once it is whole. */
final class ChecksumWriter implements AutoCloseable {
  private static final int CHUNK = 512;

  private final Path file;
  private final Object key;
  private final Path temporary;
  private final CRC32 crc = new CRC32();
  private final ByteBuffer sums = ByteBuffer.allocate(16 << 10);
  private @Nullable UninterruptibleChannel channel;
  private long sumsWritten;
  private long length;

  /** The key is the file's device and inode. */
  ChecksumWriter(Path file, Object key) {
    this.file = file;
    this.key = key;
    temporary = Sidecars.temporaryBeside(file);
    sums.putInt(Sidecars.MAGIC).putInt(CHUNK);
  }

  void update(byte[] bytes, int offset, int count) throws IOException {
    for (int at = offset, end = offset + count; at < end; ) {
      int part = Math.min(end - at, CHUNK - (int) (length % CHUNK));
      crc.update(bytes, at, part);
      at += part;
      length += part;
      if (length % CHUNK == 0) {
        endChunk();
      }
    }
  }

  private void endChunk() throws IOException {
    sums.putInt((int) crc.getValue());
    crc.reset();
    if (!sums.hasRemaining()) {
      flush();
    }
  }

  private UninterruptibleChannel flush() throws IOException {
    if (channel == null) {
      channel =
          new UninterruptibleChannel(
              temporary,
              Set.of(WRITE, CREATE_NEW),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    channel.write(sumsWritten, sums.flip());
    sumsWritten += sums.limit();
    sums.clear();
    return channel;
  }

  /** Call it while the file is open, so that no other can have been given its inode. */
  void publish() throws IOException {
    if (length % CHUNK != 0) {
      endChunk();
    }
    flush().close();
    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(file));
    Sidecars.place(temporary, file, this::isTheFile);
  }

  private boolean isTheFile() {
    try {
      FileVersion now = FileVersion.of(file);
      return now.key().equals(key) && now.length() == length;
    } catch (IOException ignored) {
      return false;
    }
  }

  @Override
  public void close() {
    if (channel != null) {
      UninterruptibleChannel.closeQuietly(channel);
      boolean unused = temporary.toFile().delete();
    }
  }
}
