package io.sluice.gds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/** What the tests of gds:// share. */
public final class Fixtures {
  private Fixtures() {}

  /** For a temporary directory on another mount than the usual one. */
  static final class InSharedMemory implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
        throws IOException {
      return Files.createTempDirectory(Path.of("/dev/shm"), "gds");
    }
  }

  public static Configuration register(Configuration conf) {
    conf.set("fs.gds.impl", GdsFileSystem.class.getName());
    conf.set("fs.AbstractFileSystem.gds.impl", Gds.class.getName());
    return conf;
  }

  /** Takes {@code key=value} texts, with keys under {@code fs.gds}. */
  public static Configuration conf(String... settings) {
    Configuration conf = register(new Configuration());
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      conf.set("fs.gds." + setting.substring(0, equals), setting.substring(equals + 1));
    }
    return conf;
  }

  public static FileSystem fileSystem(String... settings) throws IOException {
    return FileSystem.newInstance(URI.create("gds:///"), conf(settings));
  }

  public static org.apache.hadoop.fs.Path gds(Path file) {
    return new org.apache.hadoop.fs.Path("gds", null, file.toString());
  }

  public static byte[] noise(int length, long seed) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  public static void assertSays(String words, Throwable failure) {
    assertTrue(String.valueOf(failure.getMessage()).contains(words), failure::toString);
  }

  /** Runs the tasks at once, each on a thread of its own. */
  static <T> List<T> race(List<Callable<T>> tasks) throws Exception {
    CyclicBarrier start = new CyclicBarrier(tasks.size());
    List<Future<T>> running = new ArrayList<>();
    List<Thread> threads = new ArrayList<>();
    for (Callable<T> task : tasks) {
      FutureTask<T> racer =
          new FutureTask<>(
              () -> {
                start.await(1, TimeUnit.MINUTES);
                return task.call();
              });
      running.add(racer);
      threads.add(new Thread(racer));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    List<T> results = new ArrayList<>();
    for (Future<T> task : running) {
      results.add(task.get());
    }
    return results;
  }

  /** What a call returns, or the name of what it throws. */
  static String outcome(Callable<?> call) {
    try {
      return String.valueOf(call.call());
    } catch (Exception e) {
      // NIO and Hadoop have classes of one name.
      return e instanceof java.nio.file.FileAlreadyExistsException
          ? e.getClass().getName()
          : e.getClass().getSimpleName();
    }
  }

  /** The command for a main class in a JVM of its own. */
  static ProcessBuilder java(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** Runs a main class in a JVM of its own, sees it end well, and returns its output. */
  public static String runJava(
      Path directory, Consumer<Map<String, String>> environment, Class<?> main, String... arguments)
      throws Exception {
    ProcessBuilder builder = java(main, arguments).directory(directory.toFile());
    environment.accept(builder.environment());
    return run(builder);
  }

  /** Sees a command end well, and returns its output. */
  static String run(ProcessBuilder builder) throws Exception {
    Path log = Files.createTempFile("child", ".log");
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    Process child = builder.start();
    try {
      boolean ended = child.waitFor(2, TimeUnit.MINUTES);
      String output = new String(Files.readAllBytes(log), UTF_8);
      assertTrue(ended, () -> "It hangs: " + output);
      assertEquals(0, child.exitValue(), output);
      return output;
    } finally {
      child.destroyForcibly();
      Files.delete(log);
    }
  }
}
