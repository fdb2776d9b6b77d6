package io.sluice.benchmarks.gds;

import static io.sluice.cli.GdsFiles.inHadoop;
import static java.util.Objects.requireNonNull;

import io.sluice.cli.GdsFiles;
import io.sluice.gds.internal.HadoopReleases;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * Host reads, writes and listings, against {@code file:}: both with checksums, in the page cache.
 */
final class HostBench {
  private interface Work {
    void on(FileSystem fs) throws IOException;
  }

  private static final int MIB = 1 << 20;

  private final Path data;
  private final long size;
  private final Race race;
  private final FileSystem stock = FileSystem.newInstanceLocal(new Configuration());
  private final FileSystem gds = GdsFiles.gds(Map.of());
  private final byte[] array = new byte[8 * MIB];

  HostBench(Path data, Race race) throws IOException {
    this.data = data;
    this.size = Files.size(data);
    this.race = race;
  }

  void run(int files) throws IOException {
    System.out.printf(
        "%n%-42s %20s %20s %9s%n",
        "On the host, warm, with checksums", "file:", "gds://", "speed-up");
    compare("in order, 100 B at a time", race, fs -> inOrder(fs, 100));
    compare("in order, 64 KiB at a time", race, fs -> inOrder(fs, 64 << 10));
    compare("in order, 1 MiB at a time", race, fs -> inOrder(fs, MIB));
    compare("in order, 8 MiB at a time", race, fs -> inOrder(fs, 8 * MIB));
    compare("positioned, 16 KiB at random", race, this::atRandom);
    if (HadoopReleases.HAS_VECTORED_READS) {
      compare("vectored, 8 ranges of 1 MiB at a time", race, this::vectored);
    }
    compare("open and read a footer, 10,000 times", race, this::footers);
    compare("write a quarter, 100 B at a time", race, fs -> write(fs, 1, size / 4, 100));
    compare("write a quarter, 1 MiB at a time", race, fs -> write(fs, 1, size / 4, MIB));
    compare("write 20 files of 16 KiB", race, fs -> write(fs, 20, 16 << 10, 16 << 10));

    Path folder = Files.createDirectory(data.resolveSibling("listed"));
    for (int i = 0; i < files; i++) {
      Files.createFile(folder.resolve("part-" + i));
    }
    // Once only: without libhadoop, file: starts a process for each file.
    compare(
        String.format(Locale.ROOT, "list %,d files with permissions, once", files),
        new Race(0, 1),
        fs -> {
          for (FileStatus status : fs.listStatus(inHadoop(folder))) {
            requireNonNull(status.getPermission());
          }
        });
  }

  private void compare(String title, Race rules, Work work) throws IOException {
    Map<String, Race.Time> times =
        rules.run(
            Map.of("file", () -> work.on(stock), "gds", () -> work.on(gds)), () -> {}, () -> {});
    Race.Time theirs = requireNonNull(times.get("file"));
    Race.Time ours = requireNonNull(times.get("gds"));
    System.out.printf(
        Locale.ROOT,
        "  %-40s %10.0f ms %6s %10.0f ms %6s %8.2fx%n",
        title,
        theirs.median() * 1e3,
        theirs.spread(),
        ours.median() * 1e3,
        ours.spread(),
        theirs.median() / ours.median());
  }

  private void inOrder(FileSystem fs, int step) throws IOException {
    try (FSDataInputStream in = fs.open(inHadoop(data))) {
      for (long left = size; left >= step; left -= step) {
        in.readFully(array, 0, step);
      }
    }
  }

  private void write(FileSystem fs, int files, long bytes, int step) throws IOException {
    var file = inHadoop(data.resolveSibling("written"));
    for (int i = 0; i < files; i++) {
      try (OutputStream out = fs.create(file)) {
        for (long left = bytes; left >= step; left -= step) {
          out.write(array, 0, step);
        }
      }
      fs.delete(file, false);
    }
  }

  private void atRandom(FileSystem fs) throws IOException {
    int length = 16 << 10;
    SplittableRandom random = new SplittableRandom(1);
    try (FSDataInputStream in = fs.open(inHadoop(data))) {
      for (long left = size; left > 0; left -= length) {
        in.readFully(random.nextLong(size - length), array, 0, length);
      }
    }
  }

  private void vectored(FileSystem fs) throws IOException {
    ByteBuffer pool = ByteBuffer.allocate(array.length + MIB); // file: takes room for checksums.
    try (FSDataInputStream in = fs.open(inHadoop(data))) {
      for (long start = 0; start < size; start += array.length) {
        List<FileRange> ranges = new ArrayList<>();
        for (long offset = 0; offset < array.length; offset += MIB) {
          ranges.add(FileRange.createFileRange(start + offset, MIB));
        }
        AtomicInteger used = new AtomicInteger();
        in.readVectored(ranges, length -> pool.slice(used.getAndAdd(length), length));
        ranges.forEach(range -> range.getData().join());
      }
    }
  }

  private void footers(FileSystem fs) throws IOException {
    for (int i = 0; i < 10_000; i++) {
      try (FSDataInputStream in = fs.open(inHadoop(data))) {
        in.seek(size - 8);
        in.readFully(array, 0, 8);
        in.seek(size - 2000);
        in.readFully(array, 0, 1992);
      }
    }
  }
}
