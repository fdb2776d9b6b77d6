package io.sluice.internal.ffi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Shows any address through a buffer, so that nothing needs {@code Unsafe}. Windows overlap, so
 * that any range of up to {@link #SPAN} lies within one.
 */
final class AddressSpace {
  static final int SPAN = 1 << 30;

  private static final int STRIDE = SPAN / 2;

  private record Window(long number, ByteBuffer buffer) {}

  /** Threads race on it, and at worst make a window twice. */
  private static final @Nullable Window[] RECENT = new Window[1024];

  private AddressSpace() {}

  /** It is shared: use only the methods that take an index. */
  static ByteBuffer window(long address) {
    long number = address / STRIDE;
    int slot = (int) (number % RECENT.length);
    Window window = RECENT[slot];
    if (window == null || window.number != number) {
      ByteBuffer buffer = Calls.OF_THIS_JVM.view(number * STRIDE, STRIDE + SPAN);
      window = new Window(number, buffer.order(ByteOrder.nativeOrder()));
      RECENT[slot] = window;
    }
    return window.buffer;
  }

  /** Where an address lies in its window. */
  static int index(long address) {
    return (int) (address % STRIDE);
  }
}
