package io.sluice.internal.linux;

import java.io.IOException;

/** A native call that failed, with its error number. */
public final class ErrnoException extends IOException {
  private static final long serialVersionUID = 1;

  private final int errno;

  public ErrnoException(String call, int errno) {
    super(call + ": " + LibC.strerror(errno).getString() + " (errno " + errno + ")");
    this.errno = errno;
  }

  /** Checks the result of a call that returns its error number, as most of libibverbs does. */
  public static void check(String call, int errno) throws ErrnoException {
    if (errno != 0) {
      throw new ErrnoException(call, Math.abs(errno));
    }
  }

  /** Whether a non-blocking call only had nothing to return. */
  public boolean wouldBlock() {
    return errno == LibC.EAGAIN;
  }

  /** Whether this is how the kernel refuses to lock memory beyond the memlock limit. */
  public boolean mayBeMemlock() {
    return errno == LibC.ENOMEM || errno == LibC.EPERM;
  }

  public int errno() {
    return errno;
  }
}
