package io.sluice.internal.linux;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.Symbol;

/** For the generated bindings: calls of functions that give the cause of a failure in errno. */
public final class ErrnoCall {
  private ErrnoCall() {}

  /** A negative number is a failure. */
  public static int forInt(Symbol function, long a, long b, long c, long d, long e, long f)
      throws ErrnoException {
    int[] errno = new int[1];
    int result = (int) function.callForErrno(a, b, c, d, e, f, errno);
    if (result < 0) {
      throw new ErrnoException(function.name(), errno[0]);
    }
    return result;
  }

  /** -1 is a failure. */
  public static long forLong(Symbol function, long a, long b, long c, long d, long e, long f)
      throws ErrnoException {
    int[] errno = new int[1];
    long result = function.callForErrno(a, b, c, d, e, f, errno);
    if (result == -1) {
      throw new ErrnoException(function.name(), errno[0]);
    }
    return result;
  }

  /** {@code NULL} and {@code MAP_FAILED} are failures. */
  public static Memory forMemory(Symbol function, long a, long b, long c, long d, long e, long f)
      throws ErrnoException {
    int[] errno = new int[1];
    long result = function.callForErrno(a, b, c, d, e, f, errno);
    if (result == 0 || result == -1) {
      throw new ErrnoException(function.name(), errno[0]);
    }
    return Memory.at(result);
  }
}
