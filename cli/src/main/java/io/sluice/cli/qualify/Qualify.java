package io.sluice.cli.qualify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.cli.Command;
import io.sluice.cli.Json;
import io.sluice.shuffle.internal.compat.Drivers;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import org.apache.commons.cli.ParseException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.deploy.history.EventLogFileReader;
import org.apache.spark.deploy.history.EventLogFileReader$;
import scala.Option;

/** {@code bin/sluice qualify EVENT-LOG [--json]}. */
public final class Qualify {
  private Qualify() {}

  public static void main(String[] arguments) {
    Command.run(
        Command.options("json"),
        arguments,
        line -> {
          if (line.getArgList().size() != 1) {
            throw new ParseException(
                "name one event log: a file, or the eventlog_v2 folder of a rolling one");
          }
          Verdict verdict = read(line.getArgList().get(0)).verdict();
          System.out.println(line.hasOption("json") ? Json.pretty(verdict) : verdict.asText());
          return 0;
        });
  }

  private static Tally read(String typed) throws IOException {
    Path path =
        typed.matches("(?s)[A-Za-z][\\w+.-]*:/.*")
            ? new Path(typed)
            : new Path("file", null, new File(typed).getAbsolutePath());
    FileSystem files = path.getFileSystem(new Configuration());
    if (files instanceof LocalFileSystem local) {
      files = local.getRaw(); // A copied or unfinished log may lie beside a stale .crc file.
    }
    Tally tally = new Tally();
    for (FileStatus part : parts(files, files.getFileStatus(path))) {
      try (BufferedReader lines =
          new BufferedReader(new InputStreamReader(open(part.getPath(), files), UTF_8))) {
        for (String line; (line = lines.readLine()) != null; ) {
          // Most of a log's bytes are plans, which need no parsing.
          if (Tally.WANTED.matcher(line).lookingAt()) {
            tally.add(Json.MAPPER.readTree(line));
          }
        }
      } catch (IOException | IllegalArgumentException e) {
        if (!tally.hasStarted()) {
          throw new IOException(
              "%s cannot be read as a Spark event log: %s"
                  .formatted(typed, ExceptionUtils.getMessage(e)),
              e);
        }
        tally.caveat(part.getPath().getName() + " breaks off, so only its first part is counted.");
      }
    }
    if (!tally.hasStarted()) {
      throw new IOException(
          typed
              + " is not a Spark event log. Run the job with spark.eventLog.enabled=true, and name what appears in spark.eventLog.dir.");
    }
    return tally;
  }

  /** Spark would take any other ending, such as .json, for a codec's name. */
  private static InputStream open(Path file, FileSystem files) throws IOException {
    return file.getName().matches(".*\\.(lz4|lzf|snappy|zstd)(\\.inprogress|\\.compact)?")
        ? EventLogFileReader$.MODULE$.openEventLog(file, files)
        : files.open(file);
  }

  private static List<FileStatus> parts(FileSystem files, FileStatus log) throws IOException {
    if (log.isFile()) {
      return List.of(log);
    }
    Option<EventLogFileReader> rolling = EventLogFileReader$.MODULE$.apply(files, log);
    if (rolling.isEmpty()) {
      throw new IOException(
          log.getPath()
              + " is a folder, but not a whole rolling event log. Name one application's log in it.");
    }
    return Drivers.files(rolling.get());
  }
}
