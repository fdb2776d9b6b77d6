package io.sluice.internal.ffi;

/** A function of a library. Its first call throws {@link UnsatisfiedLinkError} if it is missing. */
public final class Symbol {
  private final Library library;
  private final String name;
  private volatile long address;

  public Symbol(Library library, String name) {
    this.library = library;
    this.name = name;
  }

  public String name() {
    return name;
  }

  public long call(long a, long b, long c, long d, long e, long f) {
    return Calls.OF_THIS_JVM.call(address(), a, b, c, d, e, f);
  }

  /** Calls a function that a struct points to. */
  public static long call(Memory function, long a, long b, long c, long d, long e, long f) {
    if (function.address() == 0) {
      throw new UnsatisfiedLinkError("the library leaves one of its functions out");
    }
    return Calls.OF_THIS_JVM.call(function.address(), a, b, c, d, e, f);
  }

  /** Leaves {@code errno} in the array's first element. */
  public long callForErrno(long a, long b, long c, long d, long e, long f, int[] errno) {
    return Calls.OF_THIS_JVM.callForErrno(address(), a, b, c, d, e, f, errno);
  }

  private long address() {
    long known = address;
    if (known == 0) {
      known = library.find(name);
      if (known == 0) {
        throw new UnsatisfiedLinkError(library + " is missing, or has no " + name);
      }
      address = known;
    }
    return known;
  }
}
