package io.sluice.internal.ffi;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;

/** Chooses how this JVM calls native code. Where it cannot, every call says why. */
public final class NativeAccess {
  private static final int FIRST_JAVA_WITH_FFM = 22;
  private static final Set<String> PROCESSORS = Set.of("amd64", "aarch64");

  private NativeAccess() {}

  /** Why nothing native can be used, with the remedy. */
  public static Optional<String> obstacle() {
    return Calls.OF_THIS_JVM instanceof Refusal refusal
        ? Optional.of(refusal.reason)
        : Optional.empty();
  }

  /** Throws the {@link #obstacle}, if there is one. */
  public static void require() throws IOException {
    if (Calls.OF_THIS_JVM instanceof Refusal refusal) {
      throw new IOException(refusal.reason);
    }
  }

  static Calls link() {
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch");
    if (!system.equals("Linux") || !PROCESSORS.contains(processor)) {
      return new Refusal(
          "native calls need Linux on x86-64 or aarch64, and this is %s on %s"
              .formatted(system, processor));
    }
    try {
      return Runtime.version().feature() >= FIRST_JAVA_WITH_FFM ? ffm() : JniCalls.load(processor);
    } catch (IOException e) {
      return new Refusal(String.valueOf(e.getMessage()));
    }
  }

  private static Calls ffm() throws IOException {
    try {
      return Class.forName(NativeAccess.class.getPackageName() + ".FfmCalls")
          .asSubclass(Calls.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ExceptionInInitializerError | InvocationTargetException e) {
      throw new IOException(
          "this JVM denies native access (%s). Give it --enable-native-access=ALL-UNNAMED"
              .formatted(e.getCause()),
          e);
    } catch (ReflectiveOperationException e) {
      throw new IOException("Sluice's jar is incomplete: " + e, e);
    }
  }

  private record Refusal(String reason) implements Calls {
    @Override
    public long addressOf(Root function) {
      throw new UnsatisfiedLinkError(reason);
    }

    @Override
    public long call(long function, long a, long b, long c, long d, long e, long f) {
      throw new UnsatisfiedLinkError(reason);
    }

    @Override
    public long callForErrno(
        long function, long a, long b, long c, long d, long e, long f, int[] errno) {
      throw new UnsatisfiedLinkError(reason);
    }

    @Override
    public ByteBuffer view(long address, int length) {
      throw new UnsatisfiedLinkError(reason);
    }
  }
}
