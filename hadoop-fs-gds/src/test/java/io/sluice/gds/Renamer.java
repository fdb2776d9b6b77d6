package io.sluice.gds;

import static io.sluice.gds.Fixtures.gds;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;

/** A process that renames when it is told to, on a mount that {@code mount-stand-in.c} limits. */
final class Renamer implements AutoCloseable {
  enum Api {
    FILE_SYSTEM,
    FILE_CONTEXT
  }

  enum Mount {
    LOCAL(""),
    WITHOUT_NOREPLACE("noreplace"),
    WITHOUT_NOREPLACE_OR_LINKS("noreplace links");

    final String lacks;

    Mount(String lacks) {
      this.lacks = lacks;
    }
  }

  record Rename(Path source, Path target) {}

  private final Process process;

  Renamer(Path standIn, Mount mount) throws IOException {
    ProcessBuilder builder =
        Fixtures.java(Renamer.class).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.command().addAll(1, List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    builder.environment().put("LD_PRELOAD", standIn.toString());
    builder.environment().put("MOUNT_LACKS", mount.lacks);
    process = builder.start();
  }

  /** Starts the renames at once, each on a thread of its own. */
  void start(Api api, List<Rename> renames) throws IOException {
    StringBuilder line = new StringBuilder(api.name());
    renames.forEach(rename -> line.append("\t" + rename.source + "\t" + rename.target));
    process.outputWriter().append(line).append('\n').flush();
  }

  /** The renames' outcomes, or none if the process has died. */
  List<String> outcomes() throws IOException {
    String line = process.inputReader().readLine();
    return line == null ? List.of() : List.of(line.split("\t"));
  }

  List<String> rename(Api api, Path source, Path target) throws IOException {
    start(api, List.of(new Rename(source, target)));
    return outcomes();
  }

  boolean isPaused() throws IOException {
    return Files.readString(Path.of("/proc/" + process.pid() + "/status")).contains("(stopped)");
  }

  void resume() throws Exception {
    Fixtures.run(new ProcessBuilder("sh", "-c", "kill -CONT " + process.pid()));
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  public static void main(String[] arguments) throws Exception {
    FileSystem fs = Fixtures.fileSystem();
    FileContext context = FileContext.getFileContext(fs.getUri(), Fixtures.conf());
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = orders.readLine(); line != null; line = orders.readLine()) {
      String[] words = line.split("\t", -1);
      List<Callable<String>> renames = new ArrayList<>();
      for (int i = 1; i < words.length; i += 2) {
        var source = gds(Path.of(words[i]));
        var target = gds(Path.of(words[i + 1]));
        Callable<Boolean> rename =
            switch (Api.valueOf(words[0])) {
              case FILE_SYSTEM -> () -> fs.rename(source, target);
              case FILE_CONTEXT ->
                  () -> {
                    context.rename(source, target);
                    return true;
                  };
            };
        renames.add(() -> Fixtures.outcome(rename));
      }
      System.out.println(String.join("\t", Fixtures.race(renames)));
    }
  }
}
