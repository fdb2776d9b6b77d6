package io.sluice.gds.internal.posix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The {@code .NAME.crc} files of {@code file:}. We neither write nor check them, but a stale one
 * would fail the next read through {@code file:}.
 */
final class Sidecars {
  private Sidecars() {}

  static boolean isSidecar(Path file) {
    String name = file.getFileName().toString();
    return name.startsWith(".") && name.endsWith(".crc");
  }

  /** Removes a file's sidecar. Call it before the file changes: a missing one does no harm. */
  static void drop(Path file) throws IOException {
    Path sidecar = of(file);
    if (Files.isRegularFile(sidecar)) {
      Files.deleteIfExists(sidecar);
    }
  }

  /** Takes a sidecar along, once its file has moved. */
  static void follow(Path from, Path to) {
    if (Files.isRegularFile(of(from))) {
      try {
        Files.move(of(from), of(to), StandardCopyOption.REPLACE_EXISTING);
      } catch (IOException ignored) {
        // The new name may be too long for a sidecar. The file has moved, so this must not fail.
        boolean unused = of(from).toFile().delete();
      }
    }
  }

  private static Path of(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".crc");
  }
}
