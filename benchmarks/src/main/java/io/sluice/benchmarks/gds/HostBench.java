package io.sluice.benchmarks.gds;

import static io.sluice.cli.GdsFiles.inHadoop;
import static java.util.Objects.requireNonNull;

import io.sluice.cli.GdsFiles;
import io.sluice.gds.internal.Compat;
import java.io.IOException;
import java.net.URI;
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
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Host reads and listings, against {@code RawLocalFileSystem}, from a warm page cache. */
final class HostBench {
  private interface Work {
    void on(FileSystem fs) throws IOException;
  }

  private static final int MIB = 1 << 20;

  private final Path data;
  private final long size;
  private final Race race;
  private final FileSystem raw = new RawLocalFileSystem();
  private final FileSystem gds = GdsFiles.gds(Map.of());
  private final byte[] array = new byte[8 * MIB];

  HostBench(Path data, Race race) throws IOException {
    this.data = data;
    this.size = Files.size(data);
    this.race = race;
    raw.initialize(URI.create("file:///"), new Configuration());
  }

  void run(int files) throws IOException {
    System.out.printf(
        "%n%-42s %20s %20s %9s%n", "On the host, warm", "RawLocalFileSystem", "gds://", "speed-up");
    compare("in order, 100 B at a time", race, fs -> inOrder(fs, 100));
    compare("in order, 64 KiB at a time", race, fs -> inOrder(fs, 64 << 10));
    compare("in order, 1 MiB at a time", race, fs -> inOrder(fs, MIB));
    compare("in order, 8 MiB at a time", race, fs -> inOrder(fs, 8 * MIB));
    compare("positioned, 16 KiB at random", race, this::atRandom);
    if (Compat.HAS_VECTORED_READS) {
      compare("vectored, 8 ranges of 1 MiB at a time", race, this::vectored);
    }
    compare("open and read a footer, 10,000 times", race, this::footers);

    Path folder = Files.createDirectory(data.resolveSibling("listed"));
    for (int i = 0; i < files; i++) {
      Files.createFile(folder.resolve("part-" + i));
    }
    // Once only: without libhadoop, RawLocalFileSystem starts a process for each file.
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
        rules.run(Map.of("raw", () -> work.on(raw), "gds", () -> work.on(gds)), () -> {}, () -> {});
    Race.Time theirs = requireNonNull(times.get("raw"));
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
    try (FSDataInputStream in = fs.open(inHadoop(data))) {
      for (long start = 0; start < size; start += array.length) {
        List<FileRange> ranges = new ArrayList<>();
        for (long offset = 0; offset < array.length; offset += MIB) {
          ranges.add(FileRange.createFileRange(start + offset, MIB));
        }
        AtomicInteger used = new AtomicInteger();
        in.readVectored(
            ranges, length -> ByteBuffer.wrap(array).slice(used.getAndAdd(length), length));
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
