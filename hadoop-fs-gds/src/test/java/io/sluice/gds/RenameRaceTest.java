package io.sluice.gds;

import static io.sluice.gds.Fixtures.gds;
import static io.sluice.gds.Renamer.Api.FILE_CONTEXT;
import static io.sluice.gds.Renamer.Api.FILE_SYSTEM;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.delta.storage.HDFSLogStore;
import io.delta.storage.LocalLogStore;
import io.delta.storage.LogStore;
import io.sluice.gds.Renamer.Api;
import io.sluice.gds.Renamer.Mount;
import io.sluice.gds.Renamer.Rename;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits by rename: one racer wins, and neither a loss nor a crash costs any data. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RenameRaceTest {
  private static final int ROUNDS = 10;
  private static final int DELTA_COMMITS = 500;
  private static final List<String> WON = List.of("true");
  private static Path standIn;

  @TempDir Path directory;

  private enum Kind {
    FILE,
    DIRECTORY,
    EMPTY_DIRECTORY;

    Path make(Path path, String text) throws IOException {
      Files.createDirectories(this == FILE ? path.getParent() : path);
      if (this != EMPTY_DIRECTORY) {
        Files.writeString(this == FILE ? path : path.resolve("data"), text);
      }
      return path;
    }

    void assertHolds(String text, Path path) throws IOException {
      if (this == EMPTY_DIRECTORY) {
        assertEquals(List.of(), onDisk(path));
      } else {
        assertEquals(text, Files.readString(this == FILE ? path : path.resolve("data")));
      }
    }
  }

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    standIn = folder.resolve("mount-stand-in.so");
    Fixtures.run(
        new ProcessBuilder(
            "cc",
            "-shared",
            "-fPIC",
            "-Wall",
            "-Werror",
            "-o",
            standIn.toString(),
            "src/test/c/mount-stand-in.c"));
  }

  private static List<String> onDisk(Path folder) {
    return Stream.of(folder.toFile().list()).sorted().toList();
  }

  private static String refusal(Api api) {
    return api == FILE_SYSTEM ? "false" : "FileAlreadyExistsException";
  }

  /** Two threads in each of two processes. */
  private record Field(Renamer first, Renamer second) implements AutoCloseable {
    Field(Mount mount) throws IOException {
      this(new Renamer(standIn, mount), new Renamer(standIn, mount));
    }

    List<String> race(Api api, List<Rename> four) throws IOException {
      first.start(api, four.subList(0, 2));
      second.start(api, four.subList(2, 4));
      return Stream.concat(first.outcomes().stream(), second.outcomes().stream()).toList();
    }

    @Override
    public void close() {
      first.close();
      second.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneOfManyRenamesWins(Mount mount) throws IOException {
    try (Field field = new Field(mount)) {
      for (int round = 0; round < ROUNDS; round++) {
        raceForOneName(field, FILE_SYSTEM, Kind.FILE, directory);
        raceForOneName(field, FILE_SYSTEM, Kind.DIRECTORY, directory);
        for (Kind kind : Kind.values()) {
          raceForOneName(field, FILE_CONTEXT, kind, directory);
        }
        for (Api api : Api.values()) {
          raceForOneSource(field, api);
        }
      }
    }
  }

  @Test
  void oneWinsBetweenMountsToo(@TempDir(factory = Fixtures.InSharedMemory.class) Path other)
      throws IOException {
    assumeFalse(
        Files.getFileStore(other).equals(Files.getFileStore(directory)),
        "there is no second mount");
    try (Field field = new Field(Mount.WITHOUT_NOREPLACE)) {
      for (int round = 0; round < ROUNDS; round++) {
        for (Api api : Api.values()) {
          raceForOneName(field, api, Kind.FILE, other);
          raceForOneName(field, api, Kind.DIRECTORY, other);
        }
      }
    }
  }

  private void raceForOneName(Field field, Api api, Kind kind, Path mount) throws IOException {
    Path sources = Files.createTempDirectory(directory, "sources");
    Path folder = Files.createTempDirectory(mount, "targets");
    Path name = folder.resolve("commit");
    Files.createFile(folder.resolve("earlier"));
    // A directory that comes late would go into the winner. Moved into its parent, it cannot.
    Path target = api == FILE_SYSTEM && kind == Kind.DIRECTORY ? folder : name;
    List<Rename> renames = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      renames.add(new Rename(kind.make(sources.resolve(i + "/commit"), "of " + i), target));
    }

    List<String> outcomes = field.race(api, renames);

    String what = api + ", " + kind + ": " + outcomes;
    assertEquals(1, Collections.frequency(outcomes, "true"), what);
    assertEquals(3, Collections.frequency(outcomes, refusal(api)), what);
    for (int i = 0; i < 4; i++) {
      boolean won = outcomes.get(i).equals("true");
      assertEquals(!won, Files.exists(renames.get(i).source()), what);
      kind.assertHolds("of " + i, won ? name : renames.get(i).source());
    }
    assertEquals(List.of("commit", "earlier"), onDisk(folder), what);
  }

  private void raceForOneSource(Field field, Api api) throws IOException {
    Path folder = Files.createTempDirectory(directory, "claims");
    Path source = Kind.FILE.make(folder.resolve("work"), "bytes");

    List<String> outcomes =
        field.race(
            api,
            Stream.of("0", "1", "2", "3")
                .map(name -> new Rename(source, folder.resolve(name)))
                .toList());

    assertEquals(3, Collections.frequency(outcomes, "FileNotFoundException"), outcomes::toString);
    assertEquals(List.of(String.valueOf(outcomes.indexOf("true"))), onDisk(folder));
  }

  /** As on HDFS and {@code file:}, a caller that finds the name taken moves into that directory. */
  @Test
  void oneDirectoryGetsANewNameAndTheOthersStayWhole() throws IOException {
    try (Field field = new Field(Mount.LOCAL)) {
      for (int round = 0; round < ROUNDS; round++) {
        Path folder = Files.createTempDirectory(directory, "race");
        Path name = folder.resolve("commit");
        List<Rename> renames = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
          renames.add(new Rename(Kind.DIRECTORY.make(folder.resolve("" + i), "" + i), name));
        }

        List<String> outcomes = field.race(FILE_SYSTEM, renames);

        int winner = Integer.parseInt(Files.readString(name.resolve("data")));
        assertEquals("true", outcomes.get(winner));
        for (int i = 0; i < 4; i++) {
          assertTrue(List.of("true", "false").contains(outcomes.get(i)), outcomes::toString);
          if (i != winner) {
            Kind.DIRECTORY.assertHolds(
                "" + i, (outcomes.get(i).equals("true") ? name : folder).resolve("" + i));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {HDFSLogStore.class, LocalLogStore.class})
  void oneOfTwoDeltaCommitsWins(Class<? extends LogStore> type) throws Exception {
    Configuration conf = Fixtures.conf();
    for (int version = 0; version < DELTA_COMMITS; version++) {
      Path commit = directory.resolve(version + ".json");
      List<Callable<String>> writers = new ArrayList<>();
      for (String action : List.of("first", "second")) {
        LogStore store = type.getConstructor(Configuration.class).newInstance(conf);
        writers.add(
            () -> {
              try {
                store.write(gds(commit), List.of(action).iterator(), false, conf);
                return action + "\n";
              } catch (FileAlreadyExistsException ignored) {
                return "";
              }
            });
      }
      assertEquals(String.join("", Fixtures.race(writers)), Files.readString(commit));
    }
    assertEquals(2 * DELTA_COMMITS, onDisk(directory).size()); // Each has its checksums.
  }

  @Test
  void aLocalMountTakesOneStep() throws IOException {
    try (Renamer renamer = new Renamer(standIn, Mount.LOCAL)) {
      Path source = Kind.FILE.make(directory.resolve("die-at-unlink die-at-rename"), "bytes");
      assertEquals(WON, renamer.rename(FILE_SYSTEM, source, directory.resolve("commit")));
    }
  }

  @Test
  void aCrashAfterTheLinkHasCommittedAndARetryCannotUndoThat() throws IOException {
    Path source = Kind.FILE.make(directory.resolve("die-at-unlink"), "first try");
    Path target = directory.resolve("commit");
    try (Renamer renamer = new Renamer(standIn, Mount.WITHOUT_NOREPLACE)) {
      assertEquals(List.of(), renamer.rename(FILE_SYSTEM, source, target));
    }
    assertTrue(Files.isSameFile(source, target));

    try (FileSystem fs = Fixtures.fileSystem()) {
      fs.create(gds(source), true).close();
      assertFalse(fs.rename(gds(source), gds(target)));
    }
    Kind.FILE.assertHolds("first try", target);
  }

  @Test
  void aCrashUnderTheLockLosesNothingAndFreesTheName() throws IOException {
    Path source = Kind.DIRECTORY.make(directory.resolve("die-at-rename"), "bytes");
    Path target = directory.resolve("log/commit");
    Files.setAttribute(Files.createDirectory(target.getParent()), "unix:mode", 0777);
    try (Field field = new Field(Mount.WITHOUT_NOREPLACE);
        FileSystem fs = Fixtures.fileSystem()) {
      assertEquals(List.of(), field.first.rename(FILE_CONTEXT, source, target));
      Path lock = target.resolveSibling(onDisk(target.getParent()).get(0));
      assertEquals(9, Files.getPosixFilePermissions(lock).size(), "any user can clear it");
      assertEquals(0, fs.listStatus(gds(target.getParent())).length);

      assertEquals(
          WON,
          field.second.rename(
              FILE_CONTEXT, Files.move(source, directory.resolve("retry")), target));
    }
    Kind.DIRECTORY.assertHolds("bytes", target);
    assertEquals(List.of("commit"), onDisk(target.getParent()));
  }

  @Test
  void aDirectoryWithOnlyAnAbandonedLockCountsAsEmpty() throws IOException {
    Path source = Kind.DIRECTORY.make(directory.resolve("die-at-rename"), "bytes");
    Path log = Files.createDirectory(directory.resolve("log"));
    try (Renamer renamer = new Renamer(standIn, Mount.WITHOUT_NOREPLACE);
        FileSystem fs = Fixtures.fileSystem()) {
      assertEquals(List.of(), renamer.rename(FILE_CONTEXT, source, log.resolve("commit")));
      assertTrue(fs.delete(gds(log), false));
    }
  }

  @Test
  void aHolderThatWasTakenForDeadCannotOverwriteTheWinner() throws Exception {
    Path slow = Kind.FILE.make(directory.resolve("pause-at-rename"), "slow");
    Path target = directory.resolve("commit");
    try (Field field = new Field(Mount.WITHOUT_NOREPLACE_OR_LINKS)) {
      field.first.start(FILE_SYSTEM, List.of(new Rename(slow, target)));
      while (!field.first.isPaused()) {
        Thread.sleep(10);
      }
      assertEquals(
          WON,
          field.second.rename(
              FILE_SYSTEM, Kind.FILE.make(directory.resolve("quick"), "quick"), target));
      field.first.resume();
      assertEquals(List.of("false"), field.first.outcomes());
    }
    Kind.FILE.assertHolds("quick", target);
    Kind.FILE.assertHolds("slow", slow);
  }

  @Test
  void aJvmThatDeniesNativeAccessStillRenames() throws Exception {
    assumeFalse(Runtime.version().feature() < 24, "Only Java 24 and later can deny native access");
    Path source = Kind.FILE.make(directory.resolve("a"), "bytes");
    Path order =
        Files.writeString(
            directory.resolve("order"), FILE_SYSTEM + "\t" + source + "\t" + source + "2\n");
    ProcessBuilder java = Fixtures.java(Renamer.class).redirectInput(order.toFile());
    java.command()
        .replaceAll(
            word -> word.startsWith("--enable-native") ? "--illegal-native-access=deny" : word);
    Fixtures.run(java);
    assertEquals(List.of("a2", "order"), onDisk(directory));
  }
}
