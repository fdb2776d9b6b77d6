package io.sluice.cli.gds;

import io.sluice.gds.GdsFileSystem;
import io.sluice.internal.cuda.CudaContext;
import io.sluice.internal.util.Sizes;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/**
 * {@code bin/sluice bench gds DIR [--quick]}. It works in a folder of its own in DIR, and removes
 * that.
 */
final class GdsBench {
  private GdsBench() {}

  public static void main(String[] arguments) {
    boolean quick = arguments.length == 2 && arguments[1].equals("--quick");
    try {
      if (arguments.length != (quick ? 2 : 1) || !Files.isDirectory(Path.of(arguments[0]))) {
        throw new IOException("bench gds takes a directory that exists and, if you like, --quick");
      }
      Path folder =
          Files.createTempDirectory(Path.of(arguments[0]).toAbsolutePath(), "sluice-bench");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtil.fullyDelete(folder.toFile())));
      if (quick) {
        System.out.println(
            "A quick run shows that all works. It has no warm-up, so do not quote its figures.");
      }
      run(
          folder,
          quick ? 32 << 20 : 1 << 30,
          quick ? 100 : 10_000,
          quick ? new Race(0, 1) : new Race(2, 7));
    } catch (IOException e) {
      System.err.println("sluice: " + e.getMessage());
      System.exit(1);
    }
  }

  private static void run(Path folder, int bytes, int files, Race race) throws IOException {
    System.out.printf(
        "%s of %s, %d cores, Java %s. Medians of %d rounds, taken in turns.%n",
        Sizes.format(bytes),
        Files.getFileStore(folder).type(),
        Runtime.getRuntime().availableProcessors(),
        Runtime.version(),
        race.rounds());
    Path data = folder.resolve("data");
    SplittableRandom random = new SplittableRandom(0);
    byte[] noise = new byte[1 << 20];
    try (FileOutputStream out = new FileOutputStream(data.toFile())) {
      for (int written = 0; written < bytes; written += noise.length) {
        random.nextBytes(noise);
        out.write(noise);
      }
      out.getFD().sync(); // Only clean pages can be evicted.
    }
    new HostBench(data, race).run(files);

    String gpu;
    try {
      gpu = CudaContext.firstDeviceName();
    } catch (IOException e) {
      System.out.println("\nNot run: the device paths, because " + e.getMessage() + ".");
      return;
    }
    System.out.println(
        "\nInto the memory of "
            + gpu
            + ". Ranges cover half of the file, and every byte is checked.");
    CudaContext.primary().makeCurrent();
    DeviceBench.run(data, race);
  }

  /** A file system of its own, with settings beyond those of core-site.xml. */
  static FileSystem gds(Map<String, String> settings) throws IOException {
    Configuration conf = new Configuration();
    conf.set("fs.gds.impl", GdsFileSystem.class.getName());
    settings.forEach(conf::set);
    return FileSystem.newInstance(URI.create("gds:///"), conf);
  }

  static org.apache.hadoop.fs.Path inHadoop(Path file) {
    return new org.apache.hadoop.fs.Path(null, null, file.toString());
  }
}
