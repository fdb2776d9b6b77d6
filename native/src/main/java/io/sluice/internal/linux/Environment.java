package io.sluice.internal.linux;

import io.sluice.internal.ffi.Arena;

/** The environment as native libraries see it. */
public final class Environment {

  private Environment() {}

  /** Sets a variable, unless the user has. */
  public static void setDefault(String name, String value) throws ErrnoException {
    try (Arena arena = new Arena()) {
      LibC.setenv(arena.allocate(name), arena.allocate(value), 0);
    }
  }
}
