package io.sluice.benchmarks.gds;

import static io.sluice.cli.GdsFiles.inHadoop;
import static java.util.Objects.requireNonNull;

import io.sluice.cli.GdsFiles;
import io.sluice.gds.DevicePath;
import io.sluice.gds.DeviceRange;
import io.sluice.gds.DeviceRead;
import io.sluice.gds.DeviceReadable;
import io.sluice.gds.internal.GdsSettings;
import io.sluice.internal.cuda.CudaStream;
import io.sluice.internal.cuda.DeviceMemory;
import io.sluice.internal.cuda.PinnedMemory;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.OpenFile;
import io.sluice.internal.util.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;

/**
 * Each device path, against the way that RAPIDS reads today and against the hardware's own rates.
 */
final class DeviceBench {
  private static final String TODAY = "today";
  private static final String BUS = "bus alone";
  private static final String STORAGE = "storage alone";

  /** As RAPIDS has it: {@code parquet.read.allocation.size}. */
  private static final int HEAP_BUFFER = 8 << 20;

  private static final int STORAGE_READ = 4 << 20;
  private static final int STORAGE_THREADS = 16;

  private final Path data;
  private final CudaStream stream;
  private final long device;
  private final Memory pinned;
  private final Memory file;
  private final FileSystem stock = FileSystem.getLocal(new Configuration());
  private final byte[] heap = new byte[HEAP_BUFFER];
  private final List<DeviceRange> ranges = new ArrayList<>();
  private final Race race;
  private boolean hasDelivered;

  private DeviceBench(
      Path data, Memory file, CudaStream stream, long device, Memory pinned, Race race)
      throws IOException {
    this.data = data;
    this.file = file;
    this.stream = stream;
    this.device = device;
    this.pinned = pinned;
    this.race = race;
  }

  static void run(Path data, Race race) throws IOException {
    long size = Files.size(data);
    // A copy to check against: a mapping would keep the file's pages from being evicted.
    try (Arena arena = new Arena();
        OpenFile open = OpenFile.cached(data);
        CudaStream stream = new CudaStream();
        DeviceMemory device = new DeviceMemory(size / 2);
        PinnedMemory pinned = new PinnedMemory(size / 2)) {
      Memory file = arena.allocate(size);
      var unused = open.read(0, file);
      DeviceBench bench =
          new DeviceBench(data, file, stream, device.address(), pinned.segment(), race);
      for (int length : new int[] {64 << 10, 16 << 20}) {
        bench.measure(length, false);
        bench.measure(length, true);
      }
    }
  }

  private void measure(int length, boolean cold) throws IOException {
    ranges.clear();
    for (long at = 0; at < pinned.byteSize(); at += length) {
      ranges.add(
          new DeviceRange(2 * at + 1234, length, device + at)); // Unaligned, as column chunks are.
    }
    System.out.printf("%nRanges of %s, %s%n", Sizes.format(length), cold ? "cold" : "warm");
    Map<String, Race.Action> rivals = new LinkedHashMap<>();
    enter(rivals, TODAY, this::asRapidsDoes);
    for (DevicePath path : GdsSettings.ALL_PATHS) {
      FileSystem fs = GdsFiles.gds(Map.of("fs.gds.paths", path.toString()));
      enter(rivals, path.toString(), () -> throughGds(fs));
    }
    enter(rivals, BUS, this::copyToDevice);
    if (cold) {
      enter(rivals, STORAGE, this::storageAlone);
    }
    report(race.run(rivals, () -> prepare(cold), this::check), cold);
  }

  private void enter(Map<String, Race.Action> rivals, String name, Race.Action action) {
    try {
      action.run();
      rivals.put(name, action);
    } catch (IOException e) {
      System.out.printf("  %-14s not run: %s%n", name, e.getMessage());
    }
  }

  private void report(Map<String, Race.Time> times, boolean cold) {
    double today = requireNonNull(times.get(TODAY)).median();
    double limit =
        Stream.of(BUS, STORAGE)
            .map(times::get)
            .filter(Objects::nonNull)
            .mapToDouble(Race.Time::median)
            .max()
            .orElseThrow();
    String limitName =
        cold && times.containsKey(STORAGE) ? "the slower of storage and bus" : "the bus";
    times.forEach(
        (name, time) ->
            System.out.printf(
                Locale.ROOT,
                "  %-14s %6.2f GB/s %6s %6.2fx today, %3.0f%% of %s%n",
                name,
                pinned.byteSize() / time.median() / 1e9,
                time.spread(),
                today / time.median(),
                100 * limit / time.median(),
                limitName));
  }

  private void prepare(boolean cold) throws IOException {
    pinned.fill((byte) 0);
    copyToDevice();
    hasDelivered = false;
    try (OpenFile open = OpenFile.cached(data)) {
      if (cold) {
        open.evict();
      } else {
        var unused = open.read(0, file);
      }
    }
  }

  private void check() throws IOException {
    if (hasDelivered) {
      stream.copyToHost(device, pinned.fill((byte) 0));
      stream.synchronize();
      for (DeviceRange range : ranges) {
        if (!file.asSlice(range.offset(), range.length())
            .contentEquals(pinned.asSlice(range.address() - device, range.length()))) {
          throw new IOException("Wrong bytes in device memory, in " + range);
        }
      }
    }
  }

  /**
   * Through {@code file:} into a heap array, from there into a pinned buffer, and then to the
   * device.
   */
  private void asRapidsDoes() throws IOException {
    try (FSDataInputStream in = stock.open(inHadoop(data))) {
      for (DeviceRange range : ranges) {
        in.seek(range.offset());
        for (long done = 0; done < range.length(); done += HEAP_BUFFER) {
          int length = (int) Math.min(HEAP_BUFFER, range.length() - done);
          in.readFully(heap, 0, length);
          pinned.set(range.address() - device + done, heap, 0, length);
        }
      }
    }
    copyToDevice();
    hasDelivered = true;
  }

  private void throughGds(FileSystem fs) throws IOException {
    try (FSDataInputStream in = fs.open(inHadoop(data));
        DeviceRead read = ((DeviceReadable) in).readIntoDevice(ranges, stream.handle())) {
      var unused = read.await();
    }
    hasDelivered = true;
  }

  private void copyToDevice() throws IOException {
    stream.copyToDevice(pinned, device);
    stream.synchronize();
  }

  /** As many bytes, in large aligned reads from many threads, past the page cache. */
  private void storageAlone() throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(STORAGE_THREADS);
    try (OpenFile direct = OpenFile.direct(data)) {
      List<Callable<Long>> reads = new ArrayList<>();
      for (long at = 0; at < pinned.byteSize(); at += STORAGE_READ) {
        long offset = at;
        reads.add(() -> direct.read(offset, pinned.asSlice(offset, STORAGE_READ)));
      }
      for (Future<Long> read : threads.invokeAll(reads)) {
        var unused = read.get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException("O_DIRECT reads failed: " + e.getMessage(), e);
    } finally {
      threads.shutdown();
    }
  }
}
