package io.sluice.internal.ffi;

import java.nio.ByteBuffer;

/**
 * All that Sluice needs of a JVM to use native code. Each of its functions takes at most six
 * integers or pointers. Linux passes those in registers on x86-64 and aarch64, and a function
 * ignores the registers that it has no use for, so one signature serves all.
 */
interface Calls {
  Calls OF_THIS_JVM = NativeAccess.link();

  /** In the order of {@code trampoline.c}. */
  enum Root {
    DLOPEN,
    DLSYM,
    CALLOC,
    FREE
  }

  /** The address of one of the functions by which all others are reached. */
  long addressOf(Root function);

  /** The upper bits of a result that is narrower than a {@code long} are undefined. */
  long call(long function, long a, long b, long c, long d, long e, long f);

  /** Also stores {@code errno}, which the JVM could overwrite before a second call read it. */
  long callForErrno(long function, long a, long b, long c, long d, long e, long f, int[] errno);

  /** A buffer over any addresses, mapped or not. Making one is slow. */
  ByteBuffer view(long address, int length);
}
