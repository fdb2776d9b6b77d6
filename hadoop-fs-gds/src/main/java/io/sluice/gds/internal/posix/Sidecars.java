package io.sluice.gds.internal.posix;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.util.functional.ConsumerRaisingIOE;

/**
 * The {@code .NAME.crc} files of {@code file:}: {@link #MAGIC}, the length of a chunk, and each
 * chunk's CRC-32, all as big-endian ints.
 *
 * <p>A missing sidecar does no harm, while another file's fails every read. So whoever changes what
 * a name holds drops its sidecar before, in case of a crash, and again after, in case of a race. A
 * sidecar arrives whole, by a rename, and is dropped again unless its file is then still there.
 * While two changes race for a name, it can hold a wrong pair for a moment. Only a third, which
 * renames the file away just then, can make that last.
 */
public final class Sidecars {
  static final int MAGIC = 'c' << 24 | 'r' << 16 | 'c' << 8;
  static final int HEADER_BYTES = 2 * Integer.BYTES;

  /** It ends as a sidecar does, so that neither scheme lists it. */
  private static final String TEMPORARY = ".gds-temp.crc";

  /** A file and its sidecar, as they were before a rename. */
  record Pair(FileVersion file, FileVersion sums) {
    static Optional<Pair> at(Path file) {
      try {
        return Files.isRegularFile(of(file))
            ? Optional.of(new Pair(FileVersion.of(file), FileVersion.of(of(file))))
            : Optional.empty();
      } catch (IOException ignored) {
        return Optional.empty();
      }
    }

    /** Takes the sidecar along, once the file has moved. */
    void follow(Path target) {
      if (sums.isAt(sums.path())) {
        place(sums.path(), target, () -> file.isAt(target));
      }
      if (!sums.isAt(of(target))) {
        tryDropping(target);
        dropOrphan(file.path());
      }
    }
  }

  private Sidecars() {}

  static Path of(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".crc");
  }

  static boolean isSidecar(Path file) {
    String name = file.getFileName().toString();
    return name.startsWith(".") && name.endsWith(".crc");
  }

  static Path temporaryBeside(Path file) {
    return file.resolveSibling(
        "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + TEMPORARY);
  }

  static boolean isTemporary(Path file) {
    return isSidecar(file) && file.toString().endsWith(TEMPORARY);
  }

  /**
   * Makes {@code sums} the sidecar of a file, if it can, and if that is the file they are of. Where
   * two lay claim to one file, one of them is wrong, and so it gets neither's.
   */
  static void place(Path sums, Path file, BooleanSupplier isTheFile) {
    if (!isTheFile.getAsBoolean()) {
      return;
    }
    try {
      MoveMode.EXCLUSIVE.apply(sums, of(file));
      if (isTheFile.getAsBoolean()) {
        return;
      }
    } catch (IOException ignored) {
      // Or the name is too long for a sidecar. The file is whole, so this must not fail.
    }
    tryDropping(file);
  }

  static void drop(Path file) throws IOException {
    if (Files.isRegularFile(of(file))) {
      Files.deleteIfExists(of(file));
    }
  }

  /** For a write in place, which goes through a symbolic link to a file with its own sidecar. */
  static void dropThroughLink(Path file) throws IOException {
    drop(file);
    if (Files.isSymbolicLink(file) && Files.isRegularFile(file)) {
      drop(file.toRealPath());
    }
  }

  /** For after a change, which has happened whatever becomes of this. */
  static void tryDropping(Path file) {
    tryChanging(file, Files::deleteIfExists);
  }

  /** For before a claim to a name, whose loser must leave the winner's sidecar. */
  static void dropOrphan(Path file) {
    tryChanging(
        file,
        sidecar -> {
          if (!Files.exists(file, NOFOLLOW_LINKS)) {
            Files.deleteIfExists(sidecar);
          }
        });
  }

  /** Changes a file's sidecar, if it has one and that is allowed. */
  public static void tryChanging(Path file, ConsumerRaisingIOE<Path> change) {
    try {
      if (Files.isRegularFile(of(file))) {
        change.accept(of(file));
      }
    } catch (IOException ignored) {
      // It has just gone, or is another user's.
    }
  }
}
