package io.sluice.gds.internal.device;

import io.sluice.gds.internal.GdsSettings;
import io.sluice.internal.cuda.DeviceMemory;
import io.sluice.internal.cufile.CuFile;
import io.sluice.internal.cufile.CuFileBatch;
import io.sluice.internal.cufile.CuFileBuffer;
import io.sluice.internal.cufile.CuFileException;
import io.sluice.internal.cufile.CuFileHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Registered device memory for cuFile reads that cannot go to their targets as they are: unaligned
 * ones, merged ones, and those whose target is not registered. Copying on from here stays on the
 * GPU.
 *
 * <p>It has one large buffer, and slots for a batch of small reads. Each slot is registered by
 * itself, since a batch cannot be trusted with an offset into a buffer.
 */
final class BounceBuffer implements AutoCloseable {
  static final int SLOTS = 32;
  static final int SLOT_BYTES = 128 << 10;

  private static final Logger LOG = LoggerFactory.getLogger(BounceBuffer.class);
  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();
  private static final int GPU_PAGE = 64 << 10;

  /** For the whole process, since each failed batch costs its buffers. */
  private static volatile boolean batchesFail;

  private final CuFile cuFile;
  private final DeviceMemory memory;
  private final long start;
  private final List<CuFileBuffer> registrations = new ArrayList<>();
  private @Nullable CuFileBatch batch;

  BounceBuffer(CuFile cuFile, GdsSettings settings) throws IOException {
    this.cuFile = cuFile;
    memory = new DeviceMemory(GPU_PAGE + SLOTS * SLOT_BYTES + settings.splitSize());
    start = ReadPlanner.alignUp(memory.address(), GPU_PAGE);
    try {
      registrations.add(cuFile.register(large(), settings.splitSize()));
      for (int i = 0; i < SLOTS; i++) {
        registrations.add(cuFile.register(slot(i), SLOT_BYTES));
      }
    } catch (CuFileException e) {
      warnOnce("cuFile will copy through its own buffers, as Sluice's cannot be registered", e);
    }
  }

  private static void warnOnce(String effect, CuFileException cause) {
    if (WARNED.add(effect)) {
      LOG.warn("{}: {}", effect, cause.getMessage());
    }
  }

  long slot(int index) {
    return start + (long) index * SLOT_BYTES;
  }

  long large() {
    return slot(SLOTS);
  }

  /** Reads into the slots, in one batch. Returns null where batches do not work. */
  @Nullable CuFileBatch readTogether(CuFileHandle file, List<StorageRead> reads) {
    if (batchesFail || !cuFile.hasBatches()) {
      return null;
    }
    try {
      if (batch == null) {
        batch = cuFile.newBatch(SLOTS);
      }
      for (int i = 0; i < reads.size(); i++) {
        batch.add(file, reads.get(i).offset(), reads.get(i).length(), slot(i));
      }
      batch.run();
      return batch;
    } catch (CuFileException e) {
      warnOnce("Small device reads will go one by one", e);
      batchesFail = true;
      return null;
    }
  }

  /**
   * Whether a batch that never finished may still write here, so that the memory must be left
   * alone.
   */
  boolean isLost() {
    return batch != null && !batch.isIdle();
  }

  @Override
  public void close() {
    if (!isLost()) {
      if (batch != null) {
        batch.close();
      }
      registrations.forEach(CuFileBuffer::close);
      memory.close();
    }
  }
}
