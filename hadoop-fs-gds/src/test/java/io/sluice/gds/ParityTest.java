package io.sluice.gds;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.gds.Side.Entry;
import io.sluice.gds.Step.Operation;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.util.functional.FunctionRaisingIOE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * gds:// does what {@code file:} does, but for the manual's table. That table must have a row for
 * each difference that is seen here and no other, naming exactly the answers that are seen.
 *
 * <p>{@code -Dsluice.seed} and {@code -Dsluice.sequences} choose other sequences.
 */
class ParityTest {
  private static final String HEADER = "| case | `file:` | `gds://` |";
  private static final Pattern ANSWER = Pattern.compile("true|false|\\w+Exception");
  private static final long FIRST_SEED = Long.getLong("sluice.seed", 0);
  private static final int SEQUENCES = Integer.getInteger("sluice.sequences", 60);
  private static final int STEPS = 40;

  /** The booleans and exceptions of one row. */
  private record Answers(Set<String> stock, Set<String> gds) {}

  @TempDir Path directory;

  @TempDir(factory = Fixtures.InSharedMemory.class)
  Path otherMount;

  private final Map<String, Answers> seen = new TreeMap<>();
  private Side stock;
  private Side gds;

  @Test
  void theManualListsExactlyTheDifferences() throws Exception {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEQUENCES; seed++) {
      compareSequence(seed);
    }
    compareRareSteps();
    compareWhatSequencesLeaveOut();
    compareWithoutPermission();

    Map<String, Answers> manual = manual();
    if (Files.getFileStore(otherMount).equals(Files.getFileStore(directory))) {
      System.out.println("Not run: the rename between mounts, because there is no second mount.");
      manual.remove(Difference.RENAME_BETWEEN_MOUNTS.title);
    } else {
      compareBetweenMounts();
    }
    assertEquals(seen.keySet(), manual.keySet());
    seen.forEach((title, answers) -> assertEquals(answers, manual.get(title), title));
  }

  /** Spark skips a file as corrupt after most exceptions, and trusts an early end. */
  @Test
  void troubleThatIsNoDamageIsReportedAsOnFile() throws IOException {
    startWith("a");
    for (Side side : List.of(stock, gds)) {
      try (FSDataInputStream in = side.fs().open(side.path("a"))) {
        assertThrows(EOFException.class, () -> in.seek(2));
      }
      Files.createSymbolicLink(side.root().resolve("failing"), Path.of("/proc/self/mem"));
      assertInstanceOf(
          IOException.class, assertThrows(Error.class, () -> read(side, "failing")).getCause());
    }
  }

  @Test
  void anInterruptedThreadGoesOnAndKeepsItsFlag() throws IOException {
    startWith();
    Thread.currentThread().interrupt();
    try {
      for (boolean appending : List.of(false, true)) {
        try (var out =
            appending ? gds.fs().append(gds.path("a")) : gds.fs().create(gds.path("a"))) {
          out.write(new byte[100_000]);
          out.hsync();
        }
        assertEquals(appending ? "200000 bytes" : "100000 bytes", read(gds, "a"));
      }
      assertTrue(gds.fs().truncate(gds.path("a"), 1));
    } finally {
      assertTrue(Thread.interrupted());
    }
  }

  private static Map<String, Answers> manual() throws IOException {
    return Files.readAllLines(Path.of("../docs/gds.md")).stream()
        .dropWhile(line -> !line.equals(HEADER))
        .skip(2)
        .takeWhile(line -> line.startsWith("|"))
        .map(line -> line.split("\\|", -1))
        .collect(
            Collectors.toMap(
                cells -> cells[1].strip(),
                cells -> new Answers(answersIn(cells[2]), answersIn(cells[3]))));
  }

  private static Set<String> answersIn(String cell) {
    return Pattern.compile("`(" + ANSWER + ")`")
        .matcher(cell)
        .results()
        .map(match -> match.group(1))
        .collect(Collectors.toSet());
  }

  private void note(Difference difference, String theirs, String ours) {
    Answers answers =
        seen.computeIfAbsent(
            difference.title, unused -> new Answers(new TreeSet<>(), new TreeSet<>()));
    if (ANSWER.matcher(theirs).matches()) {
      answers.stock.add(theirs);
    }
    if (ANSWER.matcher(ours).matches()) {
      answers.gds.add(ours);
    }
  }

  private void startWith(String... files) throws IOException {
    Path folder = Files.createTempDirectory(directory, "case");
    stock = Side.stock(folder.resolve("file"));
    gds = Side.gds(folder.resolve("gds"));
    for (String file : files) {
      stock.put(file);
      gds.put(file);
    }
  }

  private void compareSequence(long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    startWith(seed % 2 == 0 ? new String[0] : new String[] {"a/a/a", "a/b", "b/a/b", "b/b/a/a"});
    List<Step> steps = new ArrayList<>();
    while (steps.size() < STEPS) {
      steps.add(Step.random(random, List.copyOf(gds.tree().keySet())));
      try {
        compare(steps.get(steps.size() - 1));
      } catch (AssertionError e) {
        throw new AssertionError("Seed " + seed + ", at the last of " + steps, e);
      }
    }
  }

  private void compare(Step step) throws IOException {
    SortedMap<String, Entry> before = gds.tree();
    String theirs = step.runOn(stock);
    String ours = step.runOn(gds);
    SortedMap<String, Entry> theirTree = stock.tree();
    SortedMap<String, Entry> ourTree = gds.tree();
    if (theirs.equals(ours) && theirTree.equals(ourTree)) {
      return;
    }
    String what =
        "In %s, file: gave %s and left %s, but gds:// gave %s and left %s"
            .formatted(before, theirs, theirTree, ours, ourTree);
    Difference difference = Difference.of(step, before).orElseThrow(() -> new AssertionError(what));
    if (difference == Difference.RENAME_BY_COPYING) {
      assertEquals(theirTree.keySet(), ourTree.keySet(), what);
      ourTree.forEach(
          (name, entry) -> assertEquals(theirTree.get(name).content(), entry.content(), what));
    } else {
      assertEquals(before, ourTree, what); // Every other is a refusal.
    }
    assertTrue(ANSWER.matcher(theirs).matches() && ANSWER.matcher(ours).matches(), what);
    note(difference, theirs, ours);
    stock.reset(ourTree);
  }

  /** So that the table does not depend on the seeds. */
  private void compareRareSteps() throws IOException {
    startWith("a/x", "b/a/x/y", "c/a/x", "d/a/x/x/y");
    compare(new Step(Operation.RENAME, "a", "c", false, 0));
    compare(new Step(Operation.RENAME, "b/a", "c", false, 0));
    compare(new Step(Operation.MKDIRS, "a/empty", "", true, 0));
    compare(new Step(Operation.CONTEXT_RENAME, "a", "a/empty", true, 0));
    compare(new Step(Operation.RENAME, "a", "new/a", false, 0));
    startWith("a/a/a/a/x");
    compare(new Step(Operation.RENAME, "a/a/a", "a", false, 0));
    startWith("x/a/x", "y/a/x/x/z");
    compare(new Step(Operation.RENAME, "x/a", "y", false, 0));
  }

  /** Starts with the file {@code d/a}, and sees the two outcomes. */
  private void expect(
      Difference difference, String theirs, String ours, FunctionRaisingIOE<Side, ?> calls)
      throws IOException {
    startWith("d/a");
    assertNotEquals(theirs, ours);
    assertEquals(
        List.of(theirs, ours),
        List.of(
            Fixtures.outcome(() -> calls.apply(stock)), Fixtures.outcome(() -> calls.apply(gds))),
        difference.title);
    note(difference, theirs, ours);
  }

  private static String read(Side side, String name) throws IOException {
    try (InputStream in = side.fs().open(side.path(name))) {
      return in.readAllBytes().length + " bytes";
    }
  }

  private void compareWhatSequencesLeaveOut() throws IOException {
    expect(
        Difference.APPEND_AND_TRUNCATE,
        "UnsupportedOperationException",
        "2 bytes",
        side -> {
          side.fs().append(side.path("d/a")).close();
          side.fs().truncate(side.path("d/a"), 2);
          return read(side, "d/a");
        });
    expect(
        Difference.DELETE_NOT_EMPTY,
        "IOException",
        "PathIsNotEmptyDirectoryException",
        side -> {
          side.put("e/.a.crc");
          return side.fs().delete(side.path("e"), false);
        });
    expect(
        Difference.COLONS,
        "IllegalArgumentException",
        "0 bytes",
        side -> {
          side.fs().create(side.path("12:30")).close();
          return read(side, "12:30");
        });
    expect(
        Difference.COLONS,
        "IllegalArgumentException",
        "1",
        side -> {
          side.put("d/t=12:30/a");
          return side.fs().globStatus(side.path("d/*/a")).length;
        });
    expect(
        Difference.DANGLING_LINKS,
        "false",
        "true",
        side -> {
          Files.createSymbolicLink(side.root().resolve("link"), Path.of("nowhere"));
          return side.fs().delete(side.path("link"), false);
        });
    expect(
        Difference.HARD_LINKS,
        "0 bytes",
        "3 bytes",
        side -> {
          Files.createLink(side.root().resolve("link"), side.root().resolve("d/a"));
          side.fs().create(side.path("d/a")).close();
          return read(side, "link");
        });
    expect(
        Difference.PATH_HANDLES,
        "LocalFileSystemPathHandle",
        "UnsupportedOperationException",
        side ->
            side.fs()
                .getPathHandle(side.fs().getFileStatus(side.path("d/a")))
                .getClass()
                .getSimpleName());
  }

  private void compareBetweenMounts() throws IOException {
    expect(
        Difference.RENAME_BETWEEN_MOUNTS,
        "[d]",
        "[a]",
        side -> {
          Path empty = Files.createTempDirectory(otherMount, "empty");
          assertTrue(
              side.fs().rename(side.path("d"), new org.apache.hadoop.fs.Path(empty.toString())));
          return List.of(empty.toFile().list());
        });
  }

  private void compareWithoutPermission() throws Exception {
    Map<String, List<String>> outcomes =
        new HashMap<>(Unprivileged.outcomes(Files.createDirectory(directory.resolve("denied"))));
    assertEquals("[top/day/part]", outcomes.get("glob top/*/part").get(1));
    for (String call : List.of("create", "create parents", "rename", "list blind")) {
      List<String> pair = outcomes.remove(call);
      note(
          call.equals("list blind") ? Difference.ENTRIES_DENIED : Difference.PERMISSION_DENIED,
          pair.get(0),
          pair.get(1));
    }
    outcomes.forEach((call, pair) -> assertEquals(pair.get(0), pair.get(1), call));
  }
}
