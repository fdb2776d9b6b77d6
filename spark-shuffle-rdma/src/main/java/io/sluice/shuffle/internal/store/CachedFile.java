package io.sluice.shuffle.internal.store;

import io.sluice.internal.util.FileReads;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One file of a map output, either open or held in memory. The last of its users closes it. */
final class CachedFile implements AutoCloseable {
  /** The JDK reads into the heap through native memory that each thread keeps, so that is small. */
  private static final int HEAP_STEP = 64 << 10;

  private final FileChannel channel;
  private final AtomicInteger users = new AtomicInteger(1);
  private byte @Nullable [] content;
  private volatile long lastUsedNanos = System.nanoTime();

  CachedFile(Path path) throws IOException {
    channel = FileChannel.open(path);
  }

  long size() throws IOException {
    return channel.size();
  }

  /** Trades its descriptor for heap. Call it before the file is shared. */
  void load(int size) throws IOException {
    byte[] bytes = new byte[size];
    read(0, ByteBuffer.wrap(bytes));
    content = bytes;
    channel.close();
  }

  /** The bytes that it holds in memory, or -1 if it holds a descriptor. */
  int loadedBytes() {
    return content == null ? -1 : content.length;
  }

  void read(long offset, ByteBuffer into) throws IOException {
    if (content != null) {
      if (offset > content.length - into.remaining()) {
        throw new EOFException("the file ends before byte " + (offset + into.remaining()));
      }
      into.put(content, (int) offset, into.remaining());
      return;
    }
    int end = into.limit();
    for (long at = offset - into.position(); into.position() < end; ) {
      into.limit(into.isDirect() ? end : Math.min(end, into.position() + HEAP_STEP));
      FileReads.readFully(channel, at + into.position(), into);
    }
  }

  /** Adds a user, unless the last has gone. */
  boolean retain() {
    lastUsedNanos = System.nanoTime();
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  long lastUsedNanos() {
    return lastUsedNanos;
  }

  @Override
  public void close() {
    if (users.decrementAndGet() == 0) {
      IOUtils.closeQuietly(channel);
    }
  }
}
