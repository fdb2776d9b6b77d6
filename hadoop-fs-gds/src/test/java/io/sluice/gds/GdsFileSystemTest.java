package io.sluice.gds;

import static io.sluice.gds.Fixtures.assertSays;
import static io.sluice.gds.Fixtures.gds;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Hadoop's contract leaves open, and the traps of sharing directories with {@code file:}. */
class GdsFileSystemTest {
  @TempDir Path directory;
  private FileSystem fs;
  private FileSystem stock;

  @BeforeEach
  void connect() throws IOException {
    fs = Fixtures.fileSystem();
    stock = FileSystem.newInstanceLocal(new Configuration());
  }

  private org.apache.hadoop.fs.Path path(String name) {
    return gds(directory.resolve(name));
  }

  private org.apache.hadoop.fs.Path stockPath(String name) {
    return new org.apache.hadoop.fs.Path(directory.resolve(name).toUri());
  }

  private static void write(FSDataOutputStream out, String text) throws IOException {
    try (out) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static String read(FSDataInputStream in) throws IOException {
    try (in) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private List<String> onDisk() {
    return Stream.of(directory.toFile().list()).sorted().toList();
  }

  private List<String> listed() throws IOException {
    return Stream.of(fs.listStatus(gds(directory)))
        .map(status -> status.getPath().getName())
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"create,new", "append,old bytesnew", "truncate,old", "rename,new", "recreate,new"})
  void aChangeLeavesNoStaleChecksum(String change, String expected) throws IOException {
    write(stock.create(stockPath("a")), "old bytes");
    assertEquals(List.of(".a.crc", "a"), onDisk());
    assertEquals(List.of("a"), listed());
    switch (change) {
      case "create" -> write(fs.create(path("a")), "new");
      case "append" -> write(fs.append(path("a")), "new");
      case "truncate" -> fs.truncate(path("a"), 3);
      case "rename" -> {
        write(fs.create(path("b")), "new");
        FileContext.getFileContext(fs.getUri(), Fixtures.conf())
            .rename(path("b"), path("a"), Options.Rename.OVERWRITE);
      }
      default -> {
        Files.delete(directory.resolve("a"));
        write(fs.create(path("a"), false), "new");
      }
    }
    assertEquals(
        change.matches("append|truncate") ? List.of("a") : List.of(".a.crc", "a"), onDisk());
    assertEquals(expected, read(stock.open(stockPath("a"))));
  }

  @Test
  void aChecksumFollowsItsFileAndEndsWithIt() throws IOException {
    write(stock.create(stockPath("a")), "bytes");
    assertTrue(fs.rename(path("a"), path("b")));
    assertEquals(List.of(".b.crc", "b"), onDisk());
    assertTrue(fs.delete(path("b"), false));
    assertEquals(List.of(), onDisk());
  }

  @Test
  void onlyOneOfManyCreatorsWins() throws Exception {
    for (int round = 0; round < 200; round++) {
      var file = path("deep/" + round + "/lock");
      Callable<String> create =
          () ->
              Fixtures.outcome(
                  () -> {
                    fs.create(file, false).close();
                    return true;
                  });
      List<String> outcomes = Fixtures.race(Collections.nCopies(4, create));
      assertEquals(1, Collections.frequency(outcomes, "true"));
      assertEquals(3, Collections.frequency(outcomes, "FileAlreadyExistsException"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "100%", "a%20b", "t=12:30:00", "ü#?.parquet", "a+b"})
  void namesAreDecodedExactlyOnce(String name) throws IOException {
    write(fs.create(path(name)), name);
    assertEquals(List.of("." + name + ".crc", name), onDisk());
    var listed = fs.listStatus(gds(directory))[0].getPath();
    assertEquals(name, read(fs.open(listed)));
    assertEquals(
        name, read(fs.open(new org.apache.hadoop.fs.Path(URI.create(listed.toUri().toString())))));
    assertEquals(name, read(FileContext.getFileContext(fs.getUri(), Fixtures.conf()).open(listed)));
  }

  @Test
  void theLongestNameWorksThoughItHasNoRoomForASidecar() throws IOException {
    write(stock.create(stockPath("a")), "bytes");
    var longest = path("n".repeat(255));
    assertTrue(fs.rename(path("a"), longest));
    write(fs.append(longest), "!");
    assertEquals("bytes!", read(fs.open(longest)));
    assertEquals(1, onDisk().size());
  }

  @Test
  void aSinksLogIsStoredUnderFileAndShownUnderGds() throws IOException {
    String log =
        "v1\n{\"path\":\"%1$s/t/{a\"}\n{{\"path\":\"%1$s/t/b\"}\n{\"path\":\"hdfs:/c\"}\n{\"pa";
    try (FSDataOutputStream out = fs.create(path("_spark_metadata/0"))) {
      out.write(log.formatted("gds:").getBytes(UTF_8), 0, 7);
      out.writeBytes(log.formatted("gds:").substring(7));
    }
    assertEquals(log.formatted("file:"), read(stock.open(stockPath("_spark_metadata/0"))));
    String shown = read(fs.open(path("_spark_metadata/0")));
    assertEquals(log.formatted("gds:"), shown.replace(" ", ""));
    assertEquals(fs.getFileStatus(path("_spark_metadata/0")).getLen(), shown.length());
  }

  @Test
  void twoSlashesAreAnsweredWithThree() {
    var typed = new org.apache.hadoop.fs.Path("gds://tmp/x");
    assertSays(
        "gds:///tmp/x",
        assertThrows(IllegalArgumentException.class, () -> typed.getFileSystem(Fixtures.conf())));
    assertSays(
        "gds:///tmp/x", assertThrows(IllegalArgumentException.class, () -> fs.exists(typed)));
  }

  /** Prints what becomes of a non-ASCII name, when it is opened and when it is listed. */
  static final class Speller {
    public static void main(String[] arguments) throws IOException {
      FileSystem fs = Fixtures.fileSystem();
      var here = new org.apache.hadoop.fs.Path(".");
      System.out.println(
          assertThrows(IOException.class, () -> fs.open(new org.apache.hadoop.fs.Path("ü"))));
      System.out.println(assertThrows(IOException.class, () -> fs.listStatus(here)));
    }
  }

  @Test
  void theCLocaleIsRefusedWithTheRemedy() throws Exception {
    write(fs.create(path("ü")), "");
    String output =
        Fixtures.runJava(directory, environment -> environment.put("LC_ALL", "C"), Speller.class);
    assertEquals(2, output.lines().filter(line -> line.contains("LC_ALL=C.UTF-8")).count(), output);
  }

  @Test
  void permissionsAndOwnersAreThoseThatStockHadoopSees() throws IOException {
    fs.mkdirs(path("d"), new FsPermission("750"));
    fs.create(path("f"), new FsPermission("666"), true, 1, (short) 1, 1, null).close();
    fs.mkdirs(path("sticky"));
    fs.setPermission(path("sticky"), new FsPermission("1777"));
    Map<String, String> expected =
        Map.of("d", "rwxr-x---", "f", "rw-r--r--", "sticky", "rwxrwxrwt");
    assertEquals(List.of("d", "f", "sticky"), listed());
    for (FileStatus ours : fs.listStatus(gds(directory))) {
      FileStatus theirs = stock.getFileStatus(stockPath(ours.getPath().getName()));
      assertEquals(expected.get(ours.getPath().getName()), ours.getPermission().toString());
      assertEquals(
          List.of(
              theirs.getPermission(),
              theirs.getOwner(),
              theirs.getGroup(),
              theirs.getModificationTime(),
              theirs.getBlockSize()),
          List.of(
              ours.getPermission(),
              ours.getOwner(),
              ours.getGroup(),
              ours.getModificationTime(),
              ours.getBlockSize()));
    }
    assertSays(
        "no user or group",
        assertThrows(IOException.class, () -> fs.setOwner(path("f"), "no such user", null)));
  }

  @Test
  void aSharedDirectoryKeepsPassingOnItsGroup() throws IOException {
    Files.setAttribute(directory, "unix:mode", 02775);
    fs.mkdirs(path("d"));
    assertEquals(02755, (Integer) Files.getAttribute(directory.resolve("d"), "unix:mode") & 07777);
  }

  @Test
  void linksAreFollowedExceptByDelete() throws IOException {
    write(fs.create(path("kept/a")), "bytes");
    fs.mkdirs(path("d"));
    Files.createSymbolicLink(directory.resolve("d/link"), directory.resolve("kept"));
    Files.createSymbolicLink(directory.resolve("d/dangling"), directory.resolve("nowhere"));
    assertEquals(1, fs.listStatus(path("d")).length);
    assertEquals("bytes", read(fs.open(path("d/link/a"))));
    assertTrue(fs.delete(path("d"), true));
    assertEquals(List.of("kept"), onDisk());
    assertEquals("bytes", read(fs.open(path("kept/a"))));
  }

  @Test
  void aPipeIsRefusedRatherThanWaitedFor() throws Exception {
    assertEquals(
        0, new ProcessBuilder("mkfifo", directory.resolve("pipe").toString()).start().waitFor());
    assertSays(
        "not a regular file",
        assertThrows(FileNotFoundException.class, () -> fs.open(path("pipe"))));
  }

  @Test
  void aDirectoryMovesBetweenMounts(@TempDir(factory = Fixtures.InSharedMemory.class) Path other)
      throws IOException {
    assumeTrue(
        !Files.getFileStore(other).equals(Files.getFileStore(directory)),
        "there is no second mount");
    write(fs.create(path("d/e/a")), "bytes");
    assertTrue(fs.rename(path("d"), gds(other.resolve("d"))));
    assertEquals("bytes", read(fs.open(gds(other.resolve("d/e/a")))));
    assertEquals(List.of(), onDisk());
    assertEquals(List.of("d"), List.of(other.toFile().list()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"*/*", "t=12:30/*", "*:30/a:b", "{t=12:30,u}/a:?", "{t=12:30/a:b,u/v}"})
  void globsMatchNamesWithColons(String pattern) throws IOException {
    write(fs.create(path("t=12:30/a:b")), "");
    fs.setWorkingDirectory(gds(directory));
    for (var glob : List.of(path(pattern), new org.apache.hadoop.fs.Path(null, null, pattern))) {
      assertEquals(List.of(path("t=12:30/a:b")), List.of(FileUtil.stat2Paths(fs.globStatus(glob))));
    }
  }

  @Test
  void aRefusedRenameLeavesBothChecksums() throws IOException {
    write(stock.create(stockPath("a")), "first");
    write(stock.create(stockPath("b")), "second");
    fs.mkdirs(path("d"));
    assertFalse(fs.rename(path("a"), path("b")));
    assertThrows(FileAlreadyExistsException.class, () -> fs.rename(path("d"), path("b")));
    assertEquals(List.of(".a.crc", ".b.crc", "a", "b", "d"), onDisk());
  }

  @Test
  void fileContextRenamesOverAFileOnlyIfTold() throws IOException {
    FileContext context = FileContext.getFileContext(fs.getUri(), Fixtures.conf());
    write(context.create(path("a"), EnumSet.of(CreateFlag.CREATE)), "first");
    write(
        context.create(
            path("d/b"), EnumSet.of(CreateFlag.CREATE), Options.CreateOpts.createParent()),
        "second");
    assertThrows(FileAlreadyExistsException.class, () -> context.rename(path("d/b"), path("a")));
    assertThrows(
        FileNotFoundException.class,
        () -> context.rename(path("none"), path("a"), Options.Rename.OVERWRITE));
    assertEquals("first", read(context.open(path("a"))));
    context.rename(path("d/b"), path("a"), Options.Rename.OVERWRITE);
    assertEquals("second", read(context.open(path("a"))));
  }

  @Test
  void hadoopFsWorks() throws Exception {
    String local = Files.writeString(directory.resolve("local"), "bytes").toString();
    String table = "gds://" + directory + "/table";
    for (List<String> command :
        List.of(
            List.of("-mkdir", "-p", table + "/x"),
            List.of("-put", local, table + "/a"),
            List.of("-appendToFile", local, table + "/a"),
            List.of("-cp", table + "/a", table + "/x/b"),
            List.of("-mv", table + "/x/b", table + "/c"),
            List.of("-chmod", "600", table + "/c"),
            List.of("-ls", "-R", table),
            List.of("-df", table),
            List.of("-get", "-p", table + "/c*", directory + "/copy"),
            List.of("-rm", "-r", table))) {
      assertEquals(
          0, new FsShell(Fixtures.conf()).run(command.toArray(String[]::new)), command::toString);
    }
    assertEquals("bytesbytes", Files.readString(directory.resolve("copy")));
    assertEquals("rw-------", fs.getFileStatus(path("copy")).getPermission().toString());
    assertEquals(List.of("copy", "local"), listed());
  }
}
