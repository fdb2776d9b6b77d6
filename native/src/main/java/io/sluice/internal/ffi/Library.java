package io.sluice.internal.ffi;

import io.sluice.internal.ffi.Calls.Root;
import java.io.IOException;
import java.util.List;

/** A shared library, loaded on first use and never unloaded. */
public final class Library {
  /** What the process has loaded already, which includes libc. */
  public static final Library PROCESS = new Library();

  private static final int RTLD_LAZY = 1;

  private final List<String> names;
  private volatile long handle;

  /** The first of the names that loads is taken. */
  public Library(String... names) {
    this.names = List.of(names);
  }

  /** Loads the library, or throws with these words. */
  public void require(String ifMissing) throws IOException {
    NativeAccess.require();
    if (!load()) {
      throw new IOException(ifMissing);
    }
  }

  private boolean load() {
    for (int i = 0; handle == 0 && i < names.size(); i++) {
      try (Arena arena = new Arena()) {
        long opened = call(Root.DLOPEN, arena.allocate(names.get(i)).address(), RTLD_LAZY);
        if (opened != 0) {
          handle = opened;
        }
      }
    }
    return handle != 0 || names.isEmpty();
  }

  public boolean has(String function) {
    return find(function) != 0;
  }

  long find(String function) {
    try (Arena arena = new Arena()) {
      return load() ? call(Root.DLSYM, handle, arena.allocate(function).address()) : 0;
    }
  }

  private static long call(Root function, long first, long second) {
    Calls calls = Calls.OF_THIS_JVM;
    return calls.call(calls.addressOf(function), first, second, 0, 0, 0, 0);
  }

  @Override
  public String toString() {
    return names.isEmpty() ? "libc" : names.get(0);
  }
}
