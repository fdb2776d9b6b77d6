package io.sluice.gds;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;

/** Makes calls that permissions forbid, in a process that must obey them. */
final class Unprivileged {
  private static final Map<String, Integer> MODES =
      Map.of("top/lost+found", 0, "secret", 0, "fixed", 0555, "blind", 0444);
  private static final int NOBODY = 65534;

  private Unprivileged() {}

  /** For each call, its outcome on {@code file:} and on gds://. */
  static Map<String, List<String>> outcomes(Path directory) throws Exception {
    boolean root = Files.getAttribute(directory, "unix:uid").equals(0);
    for (Side side : sides(directory)) {
      for (String name :
          List.of("top/day/part", "top/lost+found/part", "secret", "fixed/a", "blind/a", "mine")) {
        side.put(name);
      }
      for (Map.Entry<String, Integer> each : MODES.entrySet()) {
        Path file =
            Files.setAttribute(side.root().resolve(each.getKey()), "unix:mode", each.getValue());
        if (root) {
          Files.setAttribute(file, "unix:uid", NOBODY);
        }
      }
    }
    ProcessBuilder java = Fixtures.java(Unprivileged.class, directory.toString());
    if (root) {
      // Without capabilities, root is a user like any other, and can still read its class path.
      java.command().addAll(0, List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all"));
    }
    return Fixtures.run(java)
        .lines()
        .filter(line -> line.startsWith("\t"))
        .map(line -> List.of(line.strip().split("\t")))
        .collect(Collectors.toMap(words -> words.get(0), words -> words.subList(1, 3)));
  }

  private static List<Side> sides(Path directory) throws IOException {
    return List.of(Side.stock(directory.resolve("file")), Side.gds(directory.resolve("gds")));
  }

  public static void main(String[] directory) throws IOException {
    Map<String, String> lines = new LinkedHashMap<>();
    for (Side side : sides(Path.of(directory[0]))) {
      assertFalse(Files.isReadable(side.root().resolve("secret")));
      calls(side)
          .forEach(
              (name, call) -> lines.merge(name, "\t" + Fixtures.outcome(call), String::concat));
    }
    lines.forEach((name, outcomes) -> System.out.println("\t" + name + outcomes));
  }

  private static Map<String, Callable<?>> calls(Side side) {
    Map<String, Callable<?>> calls = new LinkedHashMap<>();
    for (String pattern : List.of("top/*", "top/*/part", "top/d*/*", "top/*/*")) {
      calls.put("glob " + pattern, () -> names(side, side.fs().globStatus(side.path(pattern))));
      calls.put(
          "context glob " + pattern,
          () -> names(side, side.context().util().globStatus(side.path(pattern))));
    }
    calls.put("exists", () -> side.fs().exists(side.path("top/lost+found/part")));
    calls.put("list", () -> names(side, side.fs().listStatus(side.path("top/lost+found"))));
    calls.put("list blind", () -> names(side, side.fs().listStatus(side.path("blind"))));
    calls.put("open", () -> side.fs().open(side.path("secret")));
    calls.put("create", () -> side.fs().create(side.path("fixed/b")));
    calls.put("create parents", () -> side.fs().create(side.path("fixed/d/b")));
    calls.put("rename", () -> side.fs().rename(side.path("mine"), side.path("fixed/b")));
    calls.put("mkdirs", () -> side.fs().mkdirs(side.path("fixed/d/e")));
    calls.put("delete", () -> side.fs().delete(side.path("fixed/a"), false));
    calls.put("delete all", () -> side.fs().delete(side.path("top"), true));
    calls.put("what is left", () -> names(side, side.fs().listStatus(side.path("top"))));
    return calls;
  }

  private static List<String> names(Side side, FileStatus[] statuses) {
    return Stream.of(statuses).map(status -> side.name(status.getPath())).toList();
  }
}
