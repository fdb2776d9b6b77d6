package io.sluice.gds.internal.posix;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Excludes other renames onto one name, between hosts. It is made of directories alone, because a
 * mount's own locks may be missing, or silently local to each host.
 *
 * <p>Each contender puts a ticket into a hidden folder beside the name, and holds the lock if it
 * then finds no other. A ticket that stays is taken for a dead process's, and removed. That is safe
 * even if its owner has only paused, since the owner reaches the name {@linkplain #name() through
 * its ticket}.
 */
final class NameLock implements AutoCloseable {
  /** It ends as a sidecar does, so that neither scheme lists the folder. */
  private static final String SUFFIX = ".gds-lock.crc";

  private static final Duration ABANDONED_AFTER = Duration.ofSeconds(5);
  private static final Duration DEADLINE = Duration.ofMinutes(1);
  private static final int LONGEST_PAUSE_MILLIS = 20;

  private final Path name;
  private final Path folder;
  private final Path ticket;

  private NameLock(Path name) {
    this.name = name;
    folder =
        name.resolveSibling(
            "." + Integer.toHexString(name.getFileName().toString().hashCode()) + SUFFIX);
    ticket = folder.resolve(UUID.randomUUID().toString());
  }

  static boolean isLock(Path entry) {
    return Sidecars.isSidecar(entry) && entry.toString().endsWith(SUFFIX);
  }

  static NameLock take(Path name) throws IOException {
    NameLock lock = new NameLock(name);
    try {
      lock.await();
      return lock;
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  /** A path to the locked name that leads nowhere once the lock is lost. */
  Path name() {
    return ticket.resolve("../..").resolve(name.getFileName());
  }

  boolean isLost() {
    return !Files.exists(ticket);
  }

  private void await() throws IOException {
    Map<Path, Long> firstSeen = new HashMap<>();
    long start = System.nanoTime();
    for (long now = start; now - start < DEADLINE.toNanos(); now = System.nanoTime()) {
      if (placeTicket()) {
        List<Path> tickets = FileTree.entries(folder);
        if (tickets.equals(List.of(ticket))) {
          return;
        }
        for (Path other : tickets) {
          firstSeen.putIfAbsent(other, now);
          if (now - firstSeen.getOrDefault(other, now) > ABANDONED_AFTER.toNanos()) {
            Files.deleteIfExists(other);
          }
        }
      }
      close();
      pause();
    }
    throw new IOException(
        "Waited %d s for the lock on %s. If nothing is being renamed there, delete %s."
            .formatted(DEADLINE.toSeconds(), name, folder));
  }

  private boolean placeTicket() throws IOException {
    try {
      Files.createDirectory(folder);
      share();
    } catch (FileAlreadyExistsException ignored) {
      // Another contender has made it.
    }
    try {
      Files.createDirectory(ticket);
      return true;
    } catch (NoSuchFileException | AccessDeniedException ignored) {
      return false; // The folder has just been removed, or is not shared yet.
    }
  }

  /** Whoever may rename here must be able to contend, and to remove an abandoned ticket. */
  private void share() {
    try {
      Files.setPosixFilePermissions(folder, Files.getPosixFilePermissions(folder.getParent()));
    } catch (IOException ignored) {
      // It has just been removed, or this mount has no modes.
    }
  }

  private void pause() throws InterruptedIOException {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextInt(1, LONGEST_PAUSE_MILLIS));
    } catch (InterruptedException ignored) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the lock on " + name);
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(ticket);
      Files.deleteIfExists(folder);
    } catch (IOException ignored) {
      // Others are contending. Whatever stays, the next one clears.
    }
  }
}
