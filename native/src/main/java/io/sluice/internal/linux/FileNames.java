package io.sluice.internal.linux;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** Spells paths for libc as the JVM does. */
final class FileNames {
  private static final Charset ENCODING = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private FileNames() {}

  static MemorySegment allocate(Arena arena, Path path) {
    return arena.allocateFrom(JAVA_BYTE, (path + "\0").getBytes(ENCODING));
  }
}
