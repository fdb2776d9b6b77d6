package io.sluice.internal.linux;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** Spells paths for libc as the JVM does. */
final class FileNames {
  private static final Charset ENCODING = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private FileNames() {}

  static Memory allocate(Arena arena, Path path) {
    return arena.allocate((path + "\0").getBytes(ENCODING));
  }
}
