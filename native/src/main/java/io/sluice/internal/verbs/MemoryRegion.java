package io.sluice.internal.verbs;

import io.sluice.internal.linux.ErrnoCall;
import io.sluice.internal.linux.ErrnoException;
import java.lang.foreign.MemorySegment;

/** Pinned, registered memory. Close the region before freeing the memory. */
public final class MemoryRegion extends Resource {
  private static final ErrnoCall REGISTER =
      new ErrnoCall("ibv_reg_mr", LibVerbs.ibv_reg_mr$address(), LibVerbs.ibv_reg_mr$descriptor());

  MemoryRegion(ProtectionDomain domain, MemorySegment memory, int access) throws ErrnoException {
    super(REGISTER.callForPointer(domain.handle(), memory, memory.byteSize(), access), domain);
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
  void release(MemorySegment region) {
    LibVerbs.ibv_dereg_mr(region);
  }
}
