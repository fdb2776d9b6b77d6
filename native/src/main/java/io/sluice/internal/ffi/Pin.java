package io.sluice.internal.ffi;

/** Keeps memory from being freed, even if its arena is closed meanwhile. Close it exactly once. */
public interface Pin extends AutoCloseable {
  @Override
  void close();
}
