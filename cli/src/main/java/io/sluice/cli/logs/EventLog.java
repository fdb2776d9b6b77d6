package io.sluice.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.cli.Json;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.deploy.history.EventLogFileReader$;

/** The files of one application's event log, in order. */
public final class EventLog {
  private static final Pattern ROLLED_BY_SPARK = Pattern.compile("events_(\\d{1,9})_.*");
  private static final Pattern ROLLED_BY_DATABRICKS =
      Pattern.compile("eventlog(-\\d{4}-.*|\\.gz)?");
  private static final Pattern SPARKS_CODEC =
      Pattern.compile(".*\\.(lz4|lzf|snappy|zstd)(\\.inprogress|\\.compact)?");
  private static final Pattern EVENT = Pattern.compile("\\s*\\{\\s*\"Event\" ?: ?\"([^\"]*)\"");

  private final FileSystem files;
  private final FileStatus place;

  private EventLog(FileSystem files, FileStatus place) {
    this.files = files;
    this.place = place;
  }

  /** What lies at a path or a Hadoop URI. */
  public static EventLog at(String typed) throws IOException {
    Path path =
        typed.matches("(?s)[A-Za-z][\\w+.-]*:/.*")
            ? new Path(typed)
            : new Path("file", null, new File(typed).getAbsolutePath());
    FileSystem files = path.getFileSystem(new Configuration());
    if (files instanceof LocalFileSystem local) {
      files = local.getRaw(); // A copied or unfinished log may lie beside a stale .crc file.
    }
    return new EventLog(files, files.getFileStatus(path));
  }

  public String name() {
    return place.getPath().getName();
  }

  /** Whether it is a folder that may hold the logs of many applications. */
  public boolean isHistory() throws IOException {
    return parts().isEmpty();
  }

  public List<EventLog> entries() throws IOException {
    return Stream.of(files.listStatus(place.getPath()))
        .sorted()
        .map(entry -> new EventLog(files, entry))
        .filter(entry -> !entry.name().startsWith("."))
        .toList();
  }

  private List<EventLog> parts() throws IOException {
    if (place.isFile()) {
      return List.of(this);
    }
    List<EventLog> entries = entries().stream().filter(entry -> entry.place.isFile()).toList();
    List<EventLog> rolled =
        entries.stream()
            .filter(entry -> entry.number() > 0)
            .sorted(Comparator.comparingInt(EventLog::number).thenComparing(EventLog::isCompacted))
            .toList();
    if (!rolled.isEmpty()) {
      // A compacted part replaces all up to its own number.
      int first =
          IntStream.range(0, rolled.size())
              .filter(i -> rolled.get(i).isCompacted())
              .max()
              .orElse(0);
      return rolled.subList(first, rolled.size());
    }
    // The parts with a date are older than the one without.
    return entries.stream()
        .filter(entry -> ROLLED_BY_DATABRICKS.matcher(entry.name()).matches())
        .sorted(Comparator.comparing(entry -> !entry.name().contains("-")))
        .toList();
  }

  /** Its place in a log that Spark rolled, from 1; or 0. */
  private int number() {
    Matcher name = ROLLED_BY_SPARK.matcher(name());
    return name.matches() ? Integer.parseInt(name.group(1)) : 0;
  }

  private boolean isCompacted() {
    return name().endsWith(".compact");
  }

  public LoggedRun read() throws IOException {
    List<EventLog> parts = parts();
    if (parts.isEmpty()) {
      List<EventLog> entries = entries();
      if (entries.size() == 1) {
        return entries.get(0).read();
      }
      throw new IOException(
          place.getPath()
              + " is a folder, but not a rolling event log. Name one application's log in it.");
    }
    LoggedRun run = new LoggedRun();
    int previous = parts.get(0).number() - 1;
    for (EventLog part : parts) {
      if (part.isCompacted()) {
        run.lacks("the history server has compacted it, which drops finished jobs");
      } else if (part.number() > previous + 1) {
        run.lacks("part " + (previous + 1) + " is missing");
      }
      previous = part.number();
      part.readInto(run, part.equals(parts.get(parts.size() - 1)));
    }
    if (run.isEmpty()) {
      throw new IOException(
          place.getPath()
              + " is not a Spark event log. Run the job with spark.eventLog.enabled=true, and name what appears in spark.eventLog.dir.");
    }
    return run;
  }

  private void readInto(LoggedRun run, boolean isLast) throws IOException {
    boolean isCut = false;
    try (InputStream in = open();
        BufferedReader lines =
            new BufferedReader(
                new InputStreamReader(BOMInputStream.builder().setInputStream(in).get(), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (!line.isBlank()) {
          if (isCut) {
            run.skipLine();
          }
          isCut = !add(line, run);
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      if (run.isEmpty()) {
        throw new IOException(
            "%s cannot be read as a Spark event log: %s"
                .formatted(place.getPath(), ExceptionUtils.getMessage(e)),
            e);
      }
      isCut = true;
    }
    if (isCut && isLast) {
      run.caveat(name() + " breaks off, so only its first part is counted.");
    } else if (isCut) {
      run.lacks(name() + " breaks off");
    }
  }

  /** Returns whether the line is an event. */
  private static boolean add(String line, LoggedRun run) {
    Matcher event = EVENT.matcher(line);
    try {
      // Most of a log's bytes are plans, which need no parsing.
      if (event.lookingAt() && !LoggedRun.WANTED.contains(event.group(1))) {
        return true;
      }
      JsonNode parsed = Json.MAPPER.readTree(line);
      run.add(parsed);
      return parsed.has("Event");
    } catch (JacksonException ignored) {
      return false;
    }
  }

  /** Spark would take any other ending, such as .json, for a codec's name. */
  private InputStream open() throws IOException {
    Path file = place.getPath();
    if (SPARKS_CODEC.matcher(name()).matches()) {
      return EventLogFileReader$.MODULE$.openEventLog(file, files);
    }
    InputStream in = files.open(file);
    try {
      return name().endsWith(".gz") ? new GZIPInputStream(in, 1 << 16) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
