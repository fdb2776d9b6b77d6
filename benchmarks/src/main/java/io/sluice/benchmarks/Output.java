package io.sluice.benchmarks;

import com.fasterxml.jackson.core.JacksonException;
import io.sluice.cli.Json;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folder that a benchmark writes to. One benchmark at a time has it, and none overwrites
 * another's.
 */
public final class Output implements AutoCloseable {
  private static final String RESULTS = "results.json";
  private static final String REPORT = "report.html";

  private final Path folder;
  private final FileChannel lock;

  public Output(Path place) throws IOException {
    folder = Files.createDirectories(place.toAbsolutePath());
    lock =
        FileChannel.open(
            folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException(
          "another benchmark is writing to " + folder + ". Wait for it, or give another --out.");
    }
  }

  public Path folder() {
    return folder;
  }

  /** What an earlier run left, if it was a benchmark of this kind. */
  public <T> Optional<T> earlier(Class<T> type) throws IOException {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(folder.resolve(RESULTS).toFile(), type));
    } catch (FileNotFoundException | JacksonException ignored) {
      return Optional.empty();
    }
  }

  /** Moves an earlier run's results into a folder of their own. */
  public void clear() throws IOException {
    List<Path> earlier =
        Stream.of(RESULTS, REPORT).map(folder::resolve).filter(Files::exists).toList();
    if (!earlier.isEmpty()) {
      Path aside = Files.createTempDirectory(folder, "earlier-");
      for (Path file : earlier) {
        Files.move(file, aside.resolve(file.getFileName()));
      }
      System.out.println("The earlier results are now in " + aside);
    }
  }

  /** Replaces the JSON at once, so that an interruption leaves a whole file. */
  public void save(Object results) throws IOException {
    Path partial = Files.writeString(folder.resolve(RESULTS + ".partial"), Json.pretty(results));
    Files.move(partial, folder.resolve(RESULTS), StandardCopyOption.ATOMIC_MOVE);
  }

  public void publish(String html) throws IOException {
    Files.writeString(folder.resolve(REPORT), html);
    System.out.println(
        "\nReport: " + folder.resolve(REPORT) + "\nData:   " + folder.resolve(RESULTS));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
