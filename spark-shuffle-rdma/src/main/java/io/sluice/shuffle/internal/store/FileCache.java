package io.sluice.shuffle.internal.store;

import com.sun.management.UnixOperatingSystemMXBean;
import io.sluice.shuffle.internal.protocol.OutputPart;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * An executor's open data files and loaded indexes. When it is full it admits no more: every task
 * goes round all outputs, so evicting the oldest would leave no hits at all.
 */
public final class FileCache implements AutoCloseable {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);
  private static final int LARGEST_LOADED = 1 << 20;
  private static final int ENTRY_BYTES = 400;

  private record Key(OutputFiles files, int shuffleId, long mapId, OutputPart part) {}

  private final Map<Key, CachedFile> kept = new ConcurrentHashMap<>();
  private final Semaphore descriptors;
  private final Semaphore heapBytes;
  private volatile boolean closed;

  public FileCache() {
    this(
        (int) Math.min(4096, descriptorLimit() / 8),
        (int) Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 64));
  }

  FileCache(int descriptors, int heapBytes) {
    this.descriptors = new Semaphore(descriptors);
    this.heapBytes = new Semaphore(heapBytes);
  }

  private static long descriptorLimit() {
    return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getMaxFileDescriptorCount();
  }

  /** The caller closes what it gets. */
  CachedFile open(OutputFiles files, int shuffleId, long mapId, OutputPart part)
      throws IOException {
    Key key = new Key(files, shuffleId, mapId, part);
    CachedFile known = kept.get(key);
    if (known != null && known.retain()) {
      return known;
    }
    CachedFile file = new CachedFile(files.path(shuffleId, mapId, part));
    try {
      if ((part != OutputPart.DATA && load(file)) || descriptors.tryAcquire()) {
        keep(key, file);
      }
      return file;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private boolean load(CachedFile file) throws IOException {
    long size = file.size();
    if (size > LARGEST_LOADED || !heapBytes.tryAcquire((int) size + ENTRY_BYTES)) {
      return false;
    }
    try {
      file.load((int) size);
      return true;
    } catch (IOException e) {
      heapBytes.release((int) size + ENTRY_BYTES);
      throw e;
    }
  }

  private void keep(Key key, CachedFile file) {
    var unused = file.retain();
    if (kept.putIfAbsent(key, file) != null || (closed && kept.remove(key, file))) {
      letGo(file);
    }
  }

  private void letGo(CachedFile file) {
    if (file.loadedBytes() < 0) {
      descriptors.release();
    } else {
      heapBytes.release(file.loadedBytes() + ENTRY_BYTES);
    }
    file.close();
  }

  private void drop(java.util.function.BiPredicate<Key, CachedFile> unwanted) {
    kept.forEach(
        (key, file) -> {
          if (unwanted.test(key, file) && kept.remove(key, file)) {
            letGo(file);
          }
        });
  }

  /** An open file would keep its space on the disk after Spark has deleted it. */
  public void forget(int shuffleId) {
    drop((key, file) -> key.shuffleId == shuffleId);
  }

  public void dropIdle() {
    long now = System.nanoTime();
    drop((key, file) -> now - file.lastUsedNanos() > IDLE_LIMIT.toNanos());
  }

  @Override
  public void close() {
    closed = true;
    drop((key, file) -> true);
  }
}
