package io.sluice.internal.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A mapped memfd that only this mapping can write. Processes of the same user can read it through
 * {@code /proc}, and the kernel frees it when the last of them is gone.
 */
public final class SharedMemory implements AutoCloseable {
  private static final ErrnoCall MEMFD_CREATE =
      new ErrnoCall("memfd_create", LibC.memfd_create$address(), LibC.memfd_create$descriptor());
  private static final ErrnoCall FTRUNCATE =
      new ErrnoCall("ftruncate", LibC.ftruncate$address(), LibC.ftruncate$descriptor());
  private static final ErrnoCall FCHMOD =
      new ErrnoCall("fchmod", LibC.fchmod$address(), LibC.fchmod$descriptor());
  private static final ErrnoCall MMAP =
      new ErrnoCall("mmap", LibC.mmap$address(), LibC.mmap$descriptor());

  private final int descriptor;
  private final Arena arena;
  private final MemorySegment segment;

  @SuppressWarnings("restricted")
  private SharedMemory(int descriptor, long size) throws ErrnoException {
    int protection = LibC.PROT_READ() | LibC.PROT_WRITE();
    MemorySegment start =
        MMAP.callForPointer(
            MemorySegment.NULL, size, protection, LibC.MAP_SHARED(), descriptor, 0L);
    this.descriptor = descriptor;
    this.arena = Arena.ofShared();
    this.segment = start.reinterpret(size, arena, mapping -> LibC.munmap(mapping, size));
  }

  public static SharedMemory create(String name, long size) throws ErrnoException {
    int descriptor;
    try (Arena arena = Arena.ofConfined()) {
      descriptor =
          MEMFD_CREATE.call(
              arena.allocateFrom(name), LibC.MFD_CLOEXEC() | LibC.MFD_ALLOW_SEALING());
    }
    SharedMemory memory = null;
    try {
      FTRUNCATE.call(descriptor, size);
      FCHMOD.call(descriptor, LibC.S_IRUSR());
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
    int sizeSeals = LibC.F_SEAL_SHRINK() | LibC.F_SEAL_GROW() | LibC.F_SEAL_SEAL();
    try {
      Descriptors.control(descriptor, LibC.F_ADD_SEALS(), sizeSeals | LibC.F_SEAL_FUTURE_WRITE());
    } catch (ErrnoException e) {
      if (e.errno() != LibC.EINVAL()) {
        throw e;
      }
      // Before Linux 5.1 the read-only file mode is all that stops a neighbour's writes.
      Descriptors.control(descriptor, LibC.F_ADD_SEALS(), sizeSeals);
    }
  }

  /** The memory. Once this object is closed, an access throws {@link IllegalStateException}. */
  public MemorySegment segment() {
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
    return LibC.madvise(segment.asSlice(offset, length), length, LibC.MADV_POPULATE_WRITE()) == 0;
  }

  /** Unmaps the memory; throws {@link IllegalStateException} while a native call is using it. */
  @Override
  public synchronized void close() {
    if (arena.scope().isAlive()) {
      arena.close();
      LibC.close(descriptor);
    }
  }
}
