package io.sluice.shuffle.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillsTest {
  @Test
  void whatAFailedSpillLeftIsPassedOver(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("spills");
    ByteArrayOutputStream merged = new ByteArrayOutputStream();
    try (Spills spills = new Spills(file::toFile)) {
      Files.writeString(file, "aab", CREATE);
      assertEquals(3, spills.add(new long[] {2, 1}));
      Files.writeString(file, "half a run", APPEND);
      Files.writeString(file, "ABBB", APPEND);
      assertEquals(4, spills.add(new long[] {1, 3}));
      spills.forEachPiece(0, piece -> piece.transferTo(merged));
      spills.forEachPiece(1, piece -> piece.transferTo(merged));
    }
    assertEquals("aaAbBBB", merged.toString(UTF_8));
  }
}
