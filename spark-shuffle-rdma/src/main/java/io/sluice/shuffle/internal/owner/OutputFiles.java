package io.sluice.shuffle.internal.owner;

import io.sluice.shuffle.internal.util.FileReads;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Finds the files that Spark committed for a map output. */
public interface OutputFiles {
  Path path(int shuffleId, long mapId, Part part);

  /** Fills the buffer from a file, or says whether that map output is to blame. */
  default void read(int shuffleId, long mapId, Part part, long offset, ByteBuffer into)
      throws Unreadable {
    Path path = path(shuffleId, mapId, part);
    try (FileChannel file = FileChannel.open(path)) {
      FileReads.readFully(file, offset, into);
    } catch (ClosedByInterruptException ignored) {
      throw Unreadable.leaving(); // Nothing else interrupts the threads that read.
    } catch (NoSuchFileException | EOFException e) {
      Unreadable.Reason reason =
          part == Part.CHECKSUMS ? Unreadable.Reason.NO_CHECKSUMS : Unreadable.Reason.BAD_OUTPUT;
      throw new Unreadable(reason, mapId, "cannot read " + path + ": " + e);
    } catch (IOException e) {
      throw new Unreadable(Unreadable.Reason.FILE_ERROR, mapId, "cannot read " + path + ": " + e);
    }
  }
}
