package io.sluice.shuffle.internal.write;

import java.io.IOException;
import java.io.OutputStream;

/** Passes writes on, but neither flushes nor closes. It counts their bytes. */
final class ShieldedStream extends OutputStream {
  private OutputStream target;
  private long passed;

  ShieldedStream(OutputStream target) {
    this.target = target;
  }

  void leadTo(OutputStream next) {
    target = next;
  }

  @Override
  public void write(int value) throws IOException {
    target.write(value);
    passed++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    target.write(bytes, offset, length);
    passed += length;
  }

  long passed() {
    return passed;
  }
}
