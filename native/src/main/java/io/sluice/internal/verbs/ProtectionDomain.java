package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;

/** A set of memory regions, and of the queue pairs that may reach them. */
public final class ProtectionDomain extends Resource {

  private final Device device;

  public ProtectionDomain(Device device) throws ErrnoException {
    super(LibVerbs.ibv_alloc_pd(device.handle()), device);
    this.device = device;
  }

  /** Lets peers READ the memory, and nobody write it through the device. */
  public MemoryRegion registerSource(Memory memory, boolean relaxed) throws ErrnoException {
    return new MemoryRegion(this, memory, LibVerbs.IBV_ACCESS_REMOTE_READ | ordering(relaxed));
  }

  /** Lets this side's READs fill the memory. iWARP delivers their data as remote writes. */
  public MemoryRegion registerDestination(Memory memory, boolean relaxed) throws ErrnoException {
    int iwarp = device.isIwarp() ? LibVerbs.IBV_ACCESS_REMOTE_WRITE : 0;
    return new MemoryRegion(
        this, memory, LibVerbs.IBV_ACCESS_LOCAL_WRITE | iwarp | ordering(relaxed));
  }

  /** An optional flag, which libibverbs and drivers drop where they lack it. */
  private static int ordering(boolean relaxed) {
    return relaxed ? LibVerbs.IBV_ACCESS_RELAXED_ORDERING : 0;
  }

  Device device() {
    return device;
  }

  @Override
  void release(Memory domain) {
    LibVerbs.ibv_dealloc_pd(domain);
  }
}
