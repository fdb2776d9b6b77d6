package io.sluice.internal.linux;

import java.lang.foreign.Arena;

/** The environment as native libraries see it. */
public final class Environment {
  private static final ErrnoCall SETENV =
      new ErrnoCall("setenv", LibC.setenv$address(), LibC.setenv$descriptor());

  private Environment() {}

  /** Sets a variable, unless the user has. */
  public static void setDefault(String name, String value) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      SETENV.call(arena.allocateFrom(name), arena.allocateFrom(value), 0);
    }
  }
}
