package io.sluice.shuffle.internal.spark.write;

import io.sluice.shuffle.internal.util.FileReads;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a writer spilled, one after another in one file. They are already compressed, and
 * compressed pieces can be joined, so merging them is copying.
 */
final class Spills implements Closeable {
  private static final class Run {
    final long[] lengths;
    long next;

    Run(long[] lengths, long start) {
      this.lengths = lengths;
      this.next = start;
    }
  }

  private final Supplier<File> newFile;
  private final List<Run> runs = new ArrayList<>();
  private @Nullable File file;
  private @Nullable FileChannel reading;

  Spills(Supplier<File> newFile) {
    this.newFile = newFile;
  }

  /** The file to append the next run to. */
  File file() {
    if (file == null) {
      file = newFile.get();
    }
    return file;
  }

  /**
   * Records a run that was just appended, and returns its size. A failed one may lie before it,
   * since a join that asked for the spill can catch the failure and go on.
   */
  long add(long[] partitionLengths) throws IOException {
    long size = Arrays.stream(partitionLengths).sum();
    runs.add(new Run(partitionLengths, Files.size(file().toPath()) - size));
    return size;
  }

  /** Copies a partition's pieces from every run. Call it for each partition, in order. */
  void copyTo(int partition, OutputStream out, ByteBuffer scratch) throws IOException {
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      if (reading == null) {
        reading = FileChannel.open(file().toPath());
      }
      for (long end = run.next + run.lengths[partition];
          run.next < end;
          run.next += scratch.limit()) {
        scratch.clear().limit((int) Math.min(scratch.capacity(), end - run.next));
        FileReads.readFully(reading, run.next, scratch);
        out.write(scratch.array(), scratch.arrayOffset(), scratch.limit());
      }
    }
  }

  @Override
  @SuppressWarnings("try")
  public void close() throws IOException {
    try (FileChannel closed = reading) {
      if (file != null) {
        Files.deleteIfExists(file.toPath());
      }
    }
  }
}
