package io.sluice.gds.internal.spark;

import static io.sluice.gds.internal.spark.Reflection.call;
import static io.sluice.gds.internal.spark.Reflection.copy;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.gds.internal.Mounts;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap$;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;
import scala.Option;

/**
 * Keeps a restarted stream's file sources under the scheme of its checkpoint, which holds the URIs
 * of the files that it has seen. Under the other scheme, each would seem new.
 */
final class StreamSources {
  private static final Pattern BATCH = Pattern.compile("\\d{1,18}(\\.compact)?");
  private static final Pattern ENTRY = Pattern.compile("\\{\"path\":\"(file|gds):");
  private static final List<String> PATH_OPTIONS = List.of("path", "basePath", "sourceArchiveDir");

  private final Path logs;
  private final Configuration conf;
  private final Map<LogicalPlan, LogicalPlan> resumed = new HashMap<>();
  private int unnamed;

  StreamSources(String checkpoint, SparkSession session) {
    logs = new Path(checkpoint, "sources");
    conf = (Configuration) call(call(session, "sessionState"), "newHadoopConf");
  }

  /** It meets the sources in the order in which Spark numbers their logs. */
  LogicalPlan resume(LogicalPlan plan) {
    // By name, since Spark 4.1 moved the first to another package.
    String type = plan.getClass().getName();
    boolean isV1 = type.endsWith(".StreamingRelation");
    if (!isV1 && !type.endsWith(".StreamingRelationV2")) {
      return plan.mapChildren(this::resume);
    }
    return resumed.computeIfAbsent(
        plan,
        source -> {
          Path log = new Path(logs, name(source).orElseGet(() -> String.valueOf(unnamed++)));
          return isV1 ? resume(source, log) : source;
        });
  }

  /** Sources can have names from Spark 4.2 on. */
  private static Optional<String> name(LogicalPlan source) {
    if (MethodUtils.getAccessibleMethod(source.getClass(), "sourceIdentifyingName") == null) {
      return Optional.empty();
    }
    return text(call(call(source, "sourceIdentifyingName"), "nameOpt"));
  }

  private LogicalPlan resume(LogicalPlan relation, Path log) {
    DataSource source = (DataSource) call(relation, "dataSource");
    Object options = CaseInsensitiveMap$.MODULE$.apply(source.options());
    Optional<Path> path = local(options, "path");
    if (path.isEmpty() || !FileFormat.class.isAssignableFrom(source.providingClass())) {
      return relation;
    }
    Optional<String> logged = scheme(log);
    if (logged.isEmpty() || logged.get().equals(path.get().toUri().getScheme())) {
      return relation;
    }
    for (String key : PATH_OPTIONS) {
      Optional<Path> value = local(options, key);
      if (value.isPresent()) {
        options =
            call(options, "updated", key, Schemes.under(logged.get(), value.get()).toString());
      }
    }
    if (Schemes.isGds(path.get())) {
      options = call(options, "updated", Mounts.KEY, "/"); // The scan for RAPIDS still takes it.
    }
    return (LogicalPlan) copy(relation, "dataSource", copy(source, "options", options));
  }

  /** An option's path, qualified, if that is under either scheme. */
  private Optional<Path> local(Object options, String key) {
    return text(call(options, "get", key))
        .filter(typed -> !typed.isEmpty())
        .map(Path::new)
        .map(
            path ->
                path.makeQualified(
                    FileSystem.getDefaultUri(conf), new Path(System.getProperty("user.dir"))))
        .filter(path -> Schemes.alias(path).isPresent());
  }

  private static Optional<String> text(Object option) {
    Option<?> value = (Option<?>) option;
    return value.isEmpty() ? Optional.empty() : Optional.ofNullable((String) value.get());
  }

  /** That of the files in a source's last batch, if it has had one. */
  private Optional<String> scheme(Path log) {
    try {
      FileSystem fs = log.getFileSystem(conf);
      Optional<Path> last =
          Stream.of(fs.listStatus(log, file -> BATCH.matcher(file.getName()).matches()))
              .map(FileStatus::getPath)
              .max(
                  Comparator.comparing(
                      file -> Long.valueOf(file.getName().replace(".compact", ""))));
      if (last.isEmpty()) {
        return Optional.empty();
      }
      try (var in = new BufferedReader(new InputStreamReader(fs.open(last.get()), UTF_8))) {
        return in.lines()
            .map(ENTRY::matcher)
            .filter(Matcher::lookingAt)
            .map(entry -> entry.group(1))
            .findFirst();
      }
    } catch (FileNotFoundException ignored) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the stream's checkpoint at " + log, e);
    }
  }
}
