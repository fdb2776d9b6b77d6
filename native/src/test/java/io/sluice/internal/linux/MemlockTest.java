package io.sluice.internal.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class MemlockTest {
  static final class Child {
    public static void main(String[] arguments) throws IOException {
      System.out.print(Memlock.isWaived());
    }
  }

  @Test
  void theRootOfAUserNamespaceIsHeldToTheLimit() throws Exception {
    assumeTrue(System.getProperty("sluice.emulated") == null, "QEMU cannot start another JVM");
    assumeTrue(
        new ProcessBuilder("unshare", "--map-root-user", "true").start().waitFor() == 0,
        "it needs the right to make a user namespace");
    Process child =
        new ProcessBuilder(
                "unshare",
                "--map-root-user",
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                "target/classes:target/test-classes",
                Child.class.getName())
            .start();
    assertEquals("false", new String(child.getInputStream().readAllBytes(), UTF_8));
  }
}
