package io.sluice.internal.ffi;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** Calls for Java 17 to 21, through {@code trampoline.c}, which the jar holds compiled. */
final class JniCalls implements Calls {
  private JniCalls() {}

  static JniCalls load(String processor) throws IOException {
    byte[] library;
    try (InputStream in = JniCalls.class.getResourceAsStream("trampoline-" + processor + ".so")) {
      if (in == null) {
        throw new IOException(
            "this jar was built without a C compiler for %s. Use a released jar, or Java 22 or later"
                .formatted(processor));
      }
      library = in.readAllBytes();
    }
    StringJoiner failures = new StringJoiner("; ");
    for (String folder : folders()) {
      try {
        loadFrom(Path.of(folder).toAbsolutePath(), library);
        return new JniCalls();
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
        failures.add(folder + ": " + e.getClass().getSimpleName());
      }
    }
    throw new IOException(
        ("no folder lets this JVM write and load a small library (%s). Set java.io.tmpdir to one"
                + " that is not mounted noexec, or use Java 22 or later")
            .formatted(failures));
  }

  /** Hardened hosts mount some of them {@code noexec}, or read-only. */
  private static List<String> folders() {
    return List.of(
        System.getProperty("java.io.tmpdir"),
        System.getProperty("user.dir"),
        "/tmp",
        "/var/tmp",
        "/dev/shm",
        System.getProperty("user.home"));
  }

  /** The name is new each time, because a JVM gives a library to one class loader alone. */
  private static void loadFrom(Path folder, byte[] library) throws IOException {
    Path file = Files.createTempFile(folder, "sluice-", ".so");
    try {
      System.load(Files.write(file, library, WRITE).toString());
    } finally {
      Files.delete(file);
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal")
  public long addressOf(Root function) {
    return root(function.ordinal());
  }

  private static native long root(int index);

  @Override
  public native long call(long function, long a, long b, long c, long d, long e, long f);

  @Override
  public native long callForErrno(
      long function, long a, long b, long c, long d, long e, long f, int[] errno);

  @Override
  public native ByteBuffer view(long address, int length);
}
