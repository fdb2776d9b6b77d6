package io.sluice.internal.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The CUDA driver library, and its way of returning errors and handles. */
final class Cuda {
  private static volatile @Nullable SymbolLookup library;

  private Cuda() {}

  @SuppressWarnings("restricted")
  static void load() throws IOException {
    if (library == null) {
      try {
        library = SymbolLookup.libraryLookup("libcuda.so.1", Arena.global());
      } catch (IllegalArgumentException e) {
        throw new IOException(
            "libcuda.so.1 cannot be loaded: this host has no NVIDIA driver, or the container was started without a GPU",
            e);
      }
    }
    check("cuInit", LibCuda.cuInit(0)); // After the first, it only repeats its result.
  }

  /** For the generated bindings. */
  static Optional<MemorySegment> find(String symbol) {
    return requireNonNull(library, "CUDA is not loaded").find(symbol);
  }

  static void check(String call, int result) throws IOException {
    if (result != LibCuda.CUDA_SUCCESS()) {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment name = arena.allocate(ADDRESS);
        boolean known = LibCuda.cuGetErrorName(result, name) == LibCuda.CUDA_SUCCESS();
        throw new IOException(
            "%s: %s (%d)"
                .formatted(
                    call,
                    known ? name.get(LibCuda.C_POINTER, 0).getString(0) : "unknown error",
                    result));
      }
    }
  }

  /** Makes a call that returns a handle or an address through its first argument. */
  static long obtain(String call, ToIntFunction<MemorySegment> function) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(JAVA_LONG);
      check(call, function.applyAsInt(result));
      return result.get(JAVA_LONG, 0);
    }
  }
}
