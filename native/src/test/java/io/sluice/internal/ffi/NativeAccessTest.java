package io.sluice.internal.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.internal.linux.OpenFile;
import io.sluice.internal.linux.SharedMemory;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeAccessTest {
  private static final boolean BY_JNI = Runtime.version().feature() < 22;

  @TempDir Path directory;

  /** Prints whether native calls work. */
  static final class Child {
    public static void main(String[] arguments) {
      try (SharedMemory memory = SharedMemory.create("test", 4096)) {
        System.out.print("mapped " + memory.segment().byteSize());
      } catch (IOException e) {
        System.out.print(e.getMessage());
      }
    }
  }

  @Test
  void thisJavaTakesItsOwnWay() {
    assertEquals(BY_JNI ? "JniCalls" : "FfmCalls", Calls.OF_THIS_JVM.getClass().getSimpleName());
  }

  @Test
  void allSixArgumentsArriveAndSoDoesErrno() throws IOException {
    try (Arena arena = new Arena()) {
      Memory text = arena.allocate(100);
      long format = arena.allocate("%ld %d %s").address();
      long word = arena.allocate("é").address();
      new Symbol(Library.PROCESS, "snprintf").call(text.address(), 100, format, 1L << 40, -2, word);
      assertEquals("1099511627776 -2 é", text.getString());
    }
    IOException failure =
        assertThrows(IOException.class, () -> OpenFile.cached(directory.resolve("no")));
    assertTrue(failure.getMessage().endsWith("(errno 2)"), failure.getMessage());
  }

  @Test
  void aFileOpensForDirectReads() throws IOException {
    // Not in the temporary folder: tmpfs may refuse it.
    try (OpenFile file = OpenFile.direct(Path.of("pom.xml"));
        Arena arena = new Arena()) {
      assertEquals(Files.size(Path.of("pom.xml")), file.read(0, arena.allocate(1 << 16, 4096)));
    }
  }

  @Test
  void whatIsMissingIsNamed() {
    Library absent = new Library("libabsent.so");
    assertFalse(absent.has("close"));
    assertEquals(
        "remedy", assertThrows(IOException.class, () -> absent.require("remedy")).getMessage());
    Symbol function = new Symbol(Library.PROCESS, "absent");
    assertTrue(
        assertThrows(UnsatisfiedLinkError.class, () -> function.call(0, 0, 0, 0, 0, 0))
            .getMessage()
            .endsWith("has no absent"));
  }

  @Test
  void otherClassLoadersCallToo() throws Exception {
    URL[] classes = {Calls.class.getProtectionDomain().getCodeSource().getLocation()};
    for (int i = 0; i < 2; i++) {
      try (URLClassLoader loader =
          new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
        Class<?> type = loader.loadClass(SharedMemory.class.getName());
        assertEquals(loader, type.getClassLoader());
        ((AutoCloseable)
                type.getMethod("create", String.class, long.class).invoke(null, "test", 4096))
            .close();
      }
    }
  }

  @Test
  void aNoexecTemporaryFolderIsPassedOver() throws Exception {
    assertEquals("mapped 4096", withNoexec(List.of(directory.toString())));
  }

  @Test
  void withoutAnyFolderOnlyJniIsRefusedAndSaysWhy() throws Exception {
    String output = withNoexec(List.of(directory.toString(), "/tmp", "/var/tmp", "/dev/shm"));
    assertTrue(output.contains(BY_JNI ? "not mounted noexec" : "mapped 4096"), output);
  }

  @Test
  void aJvmThatDeniesNativeAccessIsToldTheFlag() throws Exception {
    assumeTrue(Runtime.version().feature() >= 24, "an older Java cannot deny it");
    assertTrue(child(List.of(), "--illegal-native-access=deny").contains("--enable-native-access"));
  }

  private String withNoexec(List<String> folders) throws Exception {
    assumeTrue(System.getProperty("sluice.emulated") == null, "QEMU cannot start another JVM");
    assumeTrue(
        new ProcessBuilder("unshare", "--mount", "true").start().waitFor() == 0,
        "it needs the right to mount");
    String mounts =
        "for f in %s; do mount --rbind $f $f; mount -o remount,bind,noexec $f; done; cd %s; exec \"$@\""
            .formatted(String.join(" ", folders), directory);
    return child(
        List.of("unshare", "--mount", "bash", "-ec", mounts, "-"),
        "--enable-native-access=ALL-UNNAMED");
  }

  private String child(List<String> wrapper, String option) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(wrapper));
    builder
        .command()
        .addAll(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                option,
                "-Djava.io.tmpdir=" + directory,
                "-Duser.home=" + directory,
                "-cp",
                Path.of("target/classes").toAbsolutePath()
                    + ":"
                    + Path.of("target/test-classes").toAbsolutePath(),
                Child.class.getName()));
    Process process = builder.redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
