package io.sluice.internal.util;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Positional reads that never come up short. */
public final class FileReads {
  private FileReads() {}

  public static void readFully(FileChannel file, long position, ByteBuffer into)
      throws IOException {
    for (long next = position; into.hasRemaining(); ) {
      int count = file.read(into, next);
      if (count < 0) {
        throw new EOFException("the file ends before byte " + (next + into.remaining()));
      }
      next += count;
    }
  }
}
