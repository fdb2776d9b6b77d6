package io.sluice.shuffle.internal.net.rdma.shm;

import io.sluice.internal.util.FileReads;
import io.sluice.shuffle.internal.net.rdma.Link;
import io.sluice.shuffle.internal.net.rdma.ReadBuffer;
import io.sluice.shuffle.internal.net.rdma.ReadList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A neighbour's pool, open for reading. */
final class ShmLink implements Link {
  private final Path descriptor;
  private final String poolName;
  private final FileChannel pool;
  private final long size;

  ShmLink(Path descriptor, String poolName) throws IOException {
    this.descriptor = descriptor;
    this.poolName = poolName;
    // From another container the same path can name a stranger's pipe, whose open would block.
    if (!ownerHoldsPool()) {
      throw new IOException(
          "its pool is not visible at " + descriptor + " (another container or user, or it ended)");
    }
    this.size = Files.size(descriptor);
    this.pool = FileChannel.open(descriptor, StandardOpenOption.READ);
  }

  @Override
  public void read(ReadList ranges, ReadBuffer buffer) throws IOException {
    ranges.checkBounds(size, buffer);
    for (int i = 0; i < ranges.size(); i++) {
      FileReads.readFully(
          pool, ranges.poolOffset(i), buffer.window(ranges.bufferOffset(i), ranges.length(i)));
    }
  }

  /** False once the owner has died. Close the link then, or it keeps the whole pool alive. */
  @Override
  public boolean isOpen() {
    return pool.isOpen() && ownerHoldsPool();
  }

  private boolean ownerHoldsPool() {
    try {
      return Files.readSymbolicLink(descriptor).toString().startsWith("/memfd:" + poolName);
    } catch (IOException ignored) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      pool.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
