package io.sluice.internal.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Calls for Java 22 and later, which need no library of Sluice's own. */
@SuppressWarnings("restricted")
final class FfmCalls implements Calls {
  private static final FunctionDescriptor SIX_WORDS =
      FunctionDescriptor.of(
          JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

  /** So that open and fcntl are called as they expect. Other functions cannot tell. */
  private static final Linker.Option VARIADIC = Linker.Option.firstVariadicArg(1);

  private static final MemoryLayout STATE = Linker.Option.captureStateLayout();
  private static final long ERRNO =
      STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
  private static final MethodHandle CALL =
      Linker.nativeLinker().downcallHandle(SIX_WORDS, VARIADIC);
  private static final MethodHandle CALL_FOR_ERRNO =
      Linker.nativeLinker()
          .downcallHandle(SIX_WORDS, VARIADIC, Linker.Option.captureCallState("errno"));

  @Override
  public long addressOf(Root function) {
    String name = function.name().toLowerCase(Locale.ROOT);
    return Linker.nativeLinker().defaultLookup().find(name).orElseThrow().address();
  }

  @Override
  public long call(long function, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) CALL.invokeExact(MemorySegment.ofAddress(function), a, b, c, d, e, f);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  @Override
  public long callForErrno(
      long function, long a, long b, long c, long d, long e, long f, int[] errno) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(STATE);
      long result =
          (long)
              CALL_FOR_ERRNO.invokeExact(
                  MemorySegment.ofAddress(function), state, a, b, c, d, e, f);
      errno[0] = state.get(JAVA_INT, ERRNO);
      return result;
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  @Override
  public ByteBuffer view(long address, int length) {
    return MemorySegment.ofAddress(address).reinterpret(length).asByteBuffer();
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }
}
