package io.sluice.internal.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/** Operations on file descriptors that the caller owns. */
public final class Descriptors {
  private static final ErrnoCall FCNTL =
      new ErrnoCall(
          "fcntl",
          LibC.fcntl.address(),
          LibC.fcntl.makeInvoker(LibC.C_INT).descriptor(),
          Linker.Option.firstVariadicArg(2));
  private static final ErrnoCall POLL =
      new ErrnoCall("poll", LibC.poll$address(), LibC.poll$descriptor());

  private Descriptors() {}

  public static void makeNonBlocking(int descriptor) throws ErrnoException {
    control(descriptor, LibC.F_SETFL(), LibC.O_NONBLOCK());
  }

  /** Sleeps until a descriptor is readable, a signal arrives, or the time has passed. */
  public static void awaitReadable(int millis, int... descriptors) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment entries = pollfd.allocateArray(descriptors.length, arena);
      for (int i = 0; i < descriptors.length; i++) {
        pollfd.fd(pollfd.asSlice(entries, i), descriptors[i]);
        pollfd.events(pollfd.asSlice(entries, i), (short) LibC.POLLIN());
      }
      POLL.call(entries, (long) descriptors.length, Math.max(0, millis));
    } catch (ErrnoException e) {
      if (e.errno() != LibC.EINTR()) {
        throw e;
      }
    }
  }

  static void control(int descriptor, int command, int argument) throws ErrnoException {
    FCNTL.call(descriptor, command, argument);
  }
}
