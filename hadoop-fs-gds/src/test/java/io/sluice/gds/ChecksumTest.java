package io.sluice.gds;

import static io.sluice.gds.Fixtures.gds;
import static io.sluice.gds.Fixtures.noise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code .crc} files, with {@code file:} as the oracle. */
class ChecksumTest {
  @TempDir Path directory;
  private FileSystem fs;
  private FileSystem stock;
  private Path file;

  @BeforeEach
  void connect() throws IOException {
    fs = Fixtures.fileSystem();
    stock = FileSystem.newInstanceLocal(new Configuration());
    file = directory.resolve("a");
  }

  private static org.apache.hadoop.fs.Path plain(Path file) {
    return new org.apache.hadoop.fs.Path(file.toString());
  }

  private static Path sidecar(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".crc");
  }

  private static boolean write(OutputStream out, byte[] content) throws IOException {
    try (out) {
      out.write(content);
      return true;
    }
  }

  private static byte[] read(FileSystem fs, Path file) throws IOException {
    try (InputStream in = fs.open(plain(file))) {
      return in.readAllBytes();
    }
  }

  private static void flip(Path file, int position) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[position] ^= 1;
    Files.write(file, bytes);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 511, 512, 513, 70_000, 4094 * 512, 5_000_001})
  void theSidecarIsThatOfFileByteForByte(int length) throws IOException {
    byte[] content = noise(length, length);
    Path theirs = directory.resolve("theirs");
    write(stock.create(plain(theirs)), content);
    SplittableRandom random = new SplittableRandom(length);
    try (var out = fs.create(gds(file))) {
      for (int at = 0, count; at < length; at += count) {
        count = Math.min(length - at, 1 + random.nextInt(1 << random.nextInt(21)));
        out.write(content, at, count);
        if (random.nextInt(4) == 0) {
          out.hflush();
          assertEquals(at + count, read(stock, file).length);
        }
      }
    }
    assertArrayEquals(Files.readAllBytes(sidecar(theirs)), Files.readAllBytes(sidecar(file)));
    assertEquals(
        Files.getPosixFilePermissions(sidecar(theirs)),
        Files.getPosixFilePermissions(sidecar(file)));
    assertArrayEquals(content, read(fs, file));
    assertEquals(4, directory.toFile().list().length);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 512, 1000, 300_000})
  void everyKindOfReadFindsAFlippedBit(int chunk) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("file.bytes-per-checksum", chunk);
    byte[] content = noise(1_000_003, chunk);
    write(FileSystem.newInstanceLocal(conf).create(plain(file)), content);
    assertArrayEquals(content, read(fs, file));
    int bad = content.length - 2;
    flip(file, bad);
    assertThrows(ChecksumException.class, () -> read(fs, file));
    try (FSDataInputStream in = fs.open(gds(file))) {
      in.seek(bad);
      assertThrows(ChecksumException.class, in::read);
      assertThrows(ChecksumException.class, () -> in.read(ByteBuffer.allocateDirect(1)));
      assertThrows(ChecksumException.class, () -> in.readFully(bad, new byte[1]));
      FileRange sound = FileRange.createFileRange(7, 400_000);
      FileRange damaged = FileRange.createFileRange(bad - 100_000, 100_001);
      in.readVectored(List.of(sound, damaged), ByteBuffer::allocateDirect);
      assertEquals(ByteBuffer.wrap(content, 7, 400_000), sound.getData().get());
      assertInstanceOf(
          ChecksumException.class,
          assertThrows(ExecutionException.class, damaged.getData()::get).getCause());
    }
    fs.setVerifyChecksum(false);
    assertArrayEquals(Files.readAllBytes(file), read(fs, file));
  }

  @Test
  void aDamagedSidecarOrLengthFailsWhereFileFails() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 200; round++) {
      write(fs.create(gds(file)), noise(1 + random.nextInt(3000), round));
      Path victim = random.nextInt(3) == 0 ? file : sidecar(file);
      byte[] bytes = Files.readAllBytes(victim);
      int position = random.nextInt(bytes.length);
      switch (random.nextInt(3)) {
        case 0 -> Files.write(victim, Arrays.copyOf(bytes, position));
        case 1 -> Files.write(victim, noise(4 + 4 * position, round), StandardOpenOption.APPEND);
        default -> flip(victim, position == 4 || position == 5 ? 0 : position);
      }
      // Given a chunk length of 0 or of megabytes, file: fails in ways of its own.
      assertEquals(
          Fixtures.outcome(() -> Arrays.hashCode(read(stock, file))),
          Fixtures.outcome(() -> Arrays.hashCode(read(fs, file))),
          "round " + round);
    }
  }

  @Test
  void writingCanLeaveTheSidecarOut() throws IOException {
    write(fs.create(gds(file)), noise(10, 1));
    assertTrue(Files.exists(sidecar(file)));
    fs.setWriteChecksum(false);
    write(fs.create(gds(file)), noise(10, 2));
    assertFalse(Files.exists(sidecar(file)));
  }

  @Test
  void aSidecarFollowsItsFilesModeAndMount(
      @TempDir(factory = Fixtures.InSharedMemory.class) Path other) throws IOException {
    write(fs.create(gds(file)), noise(10, 1));
    fs.setPermission(gds(file), new FsPermission("600"));
    assertEquals(Files.getPosixFilePermissions(file), Files.getPosixFilePermissions(sidecar(file)));
    assertTrue(fs.rename(gds(file), gds(other.resolve("b"))));
    assertEquals(0, directory.toFile().list().length);
    flip(other.resolve("b"), 0);
    assertThrows(ChecksumException.class, () -> read(fs, other.resolve("b")));
  }

  @Test
  void anOpenReaderSeesWhatIsAppended() throws IOException {
    byte[] content = noise(1000, 1);
    write(fs.create(gds(file)), Arrays.copyOf(content, 700));
    try (InputStream in = fs.open(gds(file))) {
      write(fs.append(gds(file)), Arrays.copyOfRange(content, 700, 1000));
      assertArrayEquals(content, in.readAllBytes());
    }
  }

  @Test
  void aWriterThatWasOverwrittenLeavesTheSidecarOfTheLaterOne() throws IOException {
    OutputStream earlier = fs.create(gds(file));
    write(fs.create(gds(file)), noise(1000, 2));
    write(earlier, noise(1000, 1));
    assertTrue(Files.exists(sidecar(file)));
    assertArrayEquals(noise(1000, 2), read(stock, file));
  }

  @Test
  void aWriteThroughALinkLeavesNoStaleSidecarBesideItsTarget() throws IOException {
    var link = gds(Files.createSymbolicLink(directory.resolve("link"), file));
    write(stock.create(plain(file)), noise(1000, 1));
    write(fs.create(link), noise(1000, 2));
    assertArrayEquals(noise(1000, 2), read(stock, file));
    write(fs.append(link), noise(1, 3));
    assertEquals(1001, read(stock, file).length);
  }

  @Test
  void theWinnerOfARenameKeepsItsSidecar() throws Exception {
    for (int round = 0; round < 100; round++) {
      Path name = directory.resolve("commit" + round);
      List<Callable<Boolean>> renames = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        var source = gds(directory.resolve("source" + i));
        write(fs.create(source), noise(100, i));
        renames.add(() -> fs.rename(source, gds(name)));
      }
      List<Boolean> won = Fixtures.race(renames);
      assertEquals(1, Collections.frequency(won, true));
      assertTrue(Files.exists(sidecar(name)));
      assertArrayEquals(noise(100, won.indexOf(true)), read(stock, name));
    }
  }

  @Test
  void noRaceLeavesAFileBesideAnothersSidecar() throws Exception {
    FileContext context = FileContext.getFileContext(fs.getUri(), Fixtures.conf());
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < Integer.getInteger("sluice.rounds", 400); round++) {
      List<Callable<String>> changes = new ArrayList<>();
      // A rename away from the name races one other change. See Sidecars for why.
      boolean away = round % 2 == 0;
      for (int i = 0; i < (away ? 2 : 4); i++) {
        byte[] content = noise(600, random.nextLong());
        var own = gds(directory.resolve("own" + i));
        write(fs.create(own), content);
        List<Callable<?>> choices =
            List.of(
                () -> write(fs.create(gds(file), true), content),
                () -> write(fs.create(gds(file), false), content),
                () -> write(fs.append(gds(file)), content),
                () -> fs.delete(gds(file), false),
                () -> fs.rename(own, gds(file)),
                () -> {
                  context.rename(own, gds(file), Options.Rename.OVERWRITE);
                  return true;
                },
                () -> fs.delete(own, false) && fs.rename(gds(file), own));
        int choice = random.nextInt(choices.size() - (away ? 0 : 1));
        changes.add(() -> choice + ": " + Fixtures.outcome(choices.get(choice)));
      }
      List<String> outcomes = Fixtures.race(changes);
      try (Stream<Path> files = Files.list(directory)) {
        for (Path each : files.filter(name -> !name.toString().endsWith(".crc")).toList()) {
          assertEquals(
              String.valueOf(Files.size(each)),
              Fixtures.outcome(() -> read(stock, each).length),
              each + " after " + outcomes);
        }
      }
    }
  }
}
