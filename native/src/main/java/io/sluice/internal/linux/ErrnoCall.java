package io.sluice.internal.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/**
 * A generated binding, linked again so that it captures {@code errno}. jextract's own handles do
 * not, and the JVM may overwrite {@code errno} before a second call could read it.
 */
public final class ErrnoCall {
  private static final StructLayout STATE = Linker.Option.captureStateLayout();
  private static final long ERRNO =
      STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));

  private final String name;
  private final MethodHandle handle;

  @SuppressWarnings("restricted")
  public ErrnoCall(
      String name, MemorySegment address, FunctionDescriptor descriptor, Linker.Option... options) {
    Linker.Option[] all = Arrays.copyOf(options, options.length + 1);
    all[options.length] = Linker.Option.captureCallState("errno");
    this.name = name;
    this.handle =
        Linker.nativeLinker()
            .downcallHandle(address, descriptor, all)
            .asSpreader(Object[].class, descriptor.argumentLayouts().size())
            .asType(MethodType.methodType(Object.class, MemorySegment.class, Object[].class));
  }

  /** Calls a function that returns a negative number on failure. */
  public int call(Object... arguments) throws ErrnoException {
    return (Integer) invoke(arguments);
  }

  /** Calls a function that returns a count of bytes, or -1 on failure. */
  public long callForCount(Object... arguments) throws ErrnoException {
    return (Long) invoke(arguments);
  }

  /** Calls a function that returns {@code NULL} or {@code MAP_FAILED} on failure. */
  public MemorySegment callForPointer(Object... arguments) throws ErrnoException {
    return (MemorySegment) invoke(arguments);
  }

  private Object invoke(Object[] arguments) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(STATE);
      Object result;
      try {
        result = (Object) handle.invokeExact(state, arguments);
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new LinkageError("A downcall threw a checked exception", e);
      }
      boolean failed =
          switch (result) {
            case MemorySegment pointer -> pointer.address() == 0 || pointer.address() == -1;
            case Long count -> count == -1;
            default -> (Integer) result < 0;
          };
      if (failed) {
        throw new ErrnoException(name, state.get(JAVA_INT, ERRNO));
      }
      return result;
    }
  }
}
