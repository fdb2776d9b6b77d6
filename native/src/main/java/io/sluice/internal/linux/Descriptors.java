package io.sluice.internal.linux;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;

/** Operations on file descriptors that the caller owns. */
public final class Descriptors {

  private Descriptors() {}

  public static void makeNonBlocking(int descriptor) throws ErrnoException {
    control(descriptor, LibC.F_SETFL, LibC.O_NONBLOCK);
  }

  /** Sleeps until a descriptor is readable, a signal arrives, or the time has passed. */
  public static void awaitReadable(int millis, int... descriptors) throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory entries = pollfd.allocateArray(descriptors.length, arena);
      for (int i = 0; i < descriptors.length; i++) {
        pollfd.fd(pollfd.asSlice(entries, i), descriptors[i]);
        pollfd.events(pollfd.asSlice(entries, i), (short) LibC.POLLIN);
      }
      LibC.poll(entries, (long) descriptors.length, Math.max(0, millis));
    } catch (ErrnoException e) {
      if (e.errno() != LibC.EINTR) {
        throw e;
      }
    }
  }

  static void control(int descriptor, int command, int argument) throws ErrnoException {
    LibC.fcntl(descriptor, command, argument);
  }
}
