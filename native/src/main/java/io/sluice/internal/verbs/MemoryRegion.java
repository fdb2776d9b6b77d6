package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;

/** Pinned, registered memory. Close the region before freeing the memory. */
public final class MemoryRegion extends Resource {

  MemoryRegion(ProtectionDomain domain, Memory memory, int access) throws ErrnoException {
    super(LibVerbs.ibv_reg_mr(domain.handle(), memory, memory.byteSize(), access), domain);
  }

  public long address() {
    return ibv_mr.addr(handle()).address();
  }

  public int remoteKey() {
    return ibv_mr.rkey(handle());
  }

  int localKey() {
    return ibv_mr.lkey(handle());
  }

  @Override
  void release(Memory region) {
    LibVerbs.ibv_dereg_mr(region);
  }
}
