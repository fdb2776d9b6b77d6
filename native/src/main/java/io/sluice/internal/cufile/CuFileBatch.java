package io.sluice.internal.cufile;

import static java.util.Objects.requireNonNull;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Reads that are submitted together, for one thread. Keep it: destroying one takes a tenth of a
 * second.
 */
public final class CuFileBatch implements AutoCloseable {
  public static final int MAX_CAPACITY = 128;
  private static final long POLL_NANOS = 100_000_000;

  private final Arena arena = new Arena();
  private final Memory reads;
  private final Memory events;
  private final Memory eventCount = arena.allocate(Integer.BYTES);
  private final Memory pollTime = timespec.allocate(arena);
  private final long[] counts;
  private @Nullable Memory handle;
  private int size;
  private int inFlight;

  CuFileBatch(int capacity) throws CuFileException {
    reads = CUfileIOParams.allocateArray(capacity, arena);
    events = CUfileIOEvents.allocateArray(capacity, arena);
    counts = new long[capacity];
    Memory result = arena.allocate(Long.BYTES);
    try {
      CuFileException.check("cuFileBatchIOSetUp", LibCuFile.cuFileBatchIOSetUp(result, capacity));
    } catch (CuFileException e) {
      arena.close();
      throw e;
    }
    handle = result.getPointer(0);
  }

  /** Takes a whole address, since cuFile 1.17 can ignore the offset into a batch's buffer. */
  public void add(CuFileHandle file, long offset, long length, long address) {
    Memory read = CUfileIOParams.asSlice(reads, size);
    CUfileIOParams.mode(read, LibCuFile.CUFILE_BATCH);
    CUfileIOParams.opcode(read, LibCuFile.CUFILE_READ);
    CUfileIOParams.fh(read, file.handle());
    CUfileIOParams.cookie(read, Memory.at(size++));
    Memory range = CUfileIOParams.u.batch(CUfileIOParams.u(read));
    CUfileIOParams.u.batch.devPtr_base(range, Memory.at(address));
    CUfileIOParams.u.batch.file_offset(range, offset);
    CUfileIOParams.u.batch.size(range, length);
  }

  /**
   * Submits what was added, and waits as a single read would: giving up would leave cuFile with the
   * file and the buffers. If this throws, ask {@link #isIdle}.
   */
  public void run() throws CuFileException {
    Memory open = requireNonNull(handle, "The batch is closed");
    inFlight = size; // Even if the submission fails: it does not say how far it got.
    size = 0;
    CuFileException.check(
        "cuFileBatchIOSubmit", LibCuFile.cuFileBatchIOSubmit(open, inFlight, reads, 0));
    while (inFlight > 0) {
      collect(open);
    }
  }

  private void collect(Memory open) throws CuFileException {
    eventCount.setInt(0, inFlight);
    timespec.tv_nsec(pollTime, POLL_NANOS);
    CuFileException.check(
        "cuFileBatchIOGetStatus",
        LibCuFile.cuFileBatchIOGetStatus(open, inFlight, eventCount, events, pollTime));
    for (int i = 0; i < eventCount.getInt(0); i++) {
      Memory event = CUfileIOEvents.asSlice(events, i);
      int status = CUfileIOEvents.status(event);
      if (status != LibCuFile.CUFILE_WAITING && status != LibCuFile.CUFILE_PENDING) {
        counts[(int) CUfileIOEvents.cookie(event).address()] =
            status == LibCuFile.CUFILE_COMPLETE ? Math.max(0, CUfileIOEvents.ret(event)) : 0;
        inFlight--;
      }
    }
  }

  /** The bytes that a read of the last run brought; 0 if it failed. */
  public long count(int read) {
    return counts[read];
  }

  /** False if a read may still write to its buffer, which must then never be freed or reused. */
  public boolean isIdle() {
    return inFlight == 0;
  }

  @Override
  public void close() {
    if (handle != null && isIdle()) {
      LibCuFile.cuFileBatchIODestroy(handle);
      arena.close();
    }
    handle = null;
  }
}
