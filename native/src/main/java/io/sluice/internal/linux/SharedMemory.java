package io.sluice.internal.linux;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.NativeAccess;
import java.io.IOException;

/**
 * A mapped memfd that only this mapping can write. Processes of the same user can read it through
 * {@code /proc}, and the kernel frees it when the last of them is gone.
 */
public final class SharedMemory implements AutoCloseable {

  private final int descriptor;
  private final Arena arena;
  private final Memory segment;

  @GuardedBy("this")
  private boolean closed;

  private SharedMemory(int descriptor, long size) throws ErrnoException {
    int protection = LibC.PROT_READ | LibC.PROT_WRITE;
    Memory start = LibC.mmap(Memory.NULL, size, protection, LibC.MAP_SHARED, descriptor, 0L);
    this.descriptor = descriptor;
    this.arena = new Arena();
    this.segment = arena.adopt(start.address(), size, () -> LibC.munmap(start, size));
  }

  public static SharedMemory create(String name, long size) throws IOException {
    NativeAccess.require();
    int descriptor;
    try (Arena arena = new Arena()) {
      descriptor =
          LibC.memfd_create(arena.allocate(name), LibC.MFD_CLOEXEC | LibC.MFD_ALLOW_SEALING);
    }
    SharedMemory memory = null;
    try {
      LibC.ftruncate(descriptor, size);
      LibC.fchmod(descriptor, LibC.S_IRUSR);
      memory = new SharedMemory(descriptor, size);
      seal(descriptor);
      return memory;
    } catch (ErrnoException e) {
      if (memory != null) {
        memory.arena.close();
      }
      LibC.close(descriptor);
      throw e;
    }
  }

  private static void seal(int descriptor) throws ErrnoException {
    int sizeSeals = LibC.F_SEAL_SHRINK | LibC.F_SEAL_GROW | LibC.F_SEAL_SEAL;
    try {
      Descriptors.control(descriptor, LibC.F_ADD_SEALS, sizeSeals | LibC.F_SEAL_FUTURE_WRITE);
    } catch (ErrnoException e) {
      if (e.errno() != LibC.EINVAL) {
        throw e;
      }
      // Before Linux 5.1 the read-only file mode is all that stops a neighbour's writes.
      Descriptors.control(descriptor, LibC.F_ADD_SEALS, sizeSeals);
    }
  }

  /** The memory. Once this object is closed, an access throws {@link IllegalStateException}. */
  public Memory segment() {
    return segment;
  }

  public int descriptor() {
    return descriptor;
  }

  /**
   * Faults a page-aligned range in, without changing its content.
   *
   * @return false if the kernel cannot (before Linux 5.14): pages then fault in on first use
   */
  public boolean populate(long offset, long length) {
    return LibC.madvise(segment.asSlice(offset, length), length, LibC.MADV_POPULATE_WRITE) == 0;
  }

  /** The memory is unmapped once no thread is using it any more. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      arena.close();
      LibC.close(descriptor);
    }
  }
}
