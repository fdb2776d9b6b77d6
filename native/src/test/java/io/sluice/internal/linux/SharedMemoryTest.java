package io.sluice.internal.linux;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SharedMemoryTest {
  private static Path pathOf(SharedMemory memory) {
    return Path.of("/proc/self/fd/" + memory.descriptor());
  }

  @Test
  void neighboursReadButCannotWriteOrTruncate() throws IOException {
    try (SharedMemory memory = SharedMemory.create("test", 8192)) {
      memory.segment().setByte(5000, (byte) 42);
      assertEquals(42, Files.readAllBytes(pathOf(memory))[5000]);
      assertEquals(
          Set.of(PosixFilePermission.OWNER_READ), Files.getPosixFilePermissions(pathOf(memory)));

      // The owner's user can lift the file mode, so the seals must hold without it.
      assertTrue(pathOf(memory).toFile().setWritable(true));
      try (FileChannel neighbour = FileChannel.open(pathOf(memory), StandardOpenOption.WRITE)) {
        assertThrows(IOException.class, () -> neighbour.write(ByteBuffer.allocate(1), 5000));
        assertThrows(IOException.class, () -> neighbour.truncate(0));
      }
      assertEquals(42, memory.segment().getByte(5000));
    }
  }

  @Test
  void useAfterCloseThrowsAndASecondCloseIsHarmless() throws IOException {
    SharedMemory memory = SharedMemory.create("test", 4096);
    memory.close();
    memory.close();
    assertThrows(IllegalStateException.class, () -> memory.segment().getByte(0));
  }

  @Test
  void aFailureNamesTheCallAndItsErrno() {
    ErrnoException failure =
        assertThrows(ErrnoException.class, () -> SharedMemory.create("test", -1));
    assertTrue(failure.getMessage().matches("ftruncate: .+ \\(errno 22\\)"), failure.getMessage());
  }
}
