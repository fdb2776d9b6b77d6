package io.sluice.shuffle.internal.spark.write;

import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.Part;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.apache.commons.io.IOUtils;

/**
 * Spark's serialized writer stores the checksums of its spills. Where merging those encrypts or
 * compresses them anew, the checksums do not fit the blocks. Spark never looks, but {@code
 * verifyChecksums} would fail every attempt.
 */
public final class MergedChecksums {
  private MergedChecksums() {}

  /** Takes them again from the committed file, before any reader knows of the output. */
  public static void correct(OutputFiles files, MapTask task, long[] lengths, Checksum checksum) {
    if (Arrays.stream(lengths).allMatch(length -> length == 0)) {
      return;
    }
    ByteBuffer sums = ByteBuffer.allocate(lengths.length * Long.BYTES);
    try (InputStream data =
        new CheckedInputStream(
            Files.newInputStream(files.path(task.shuffleId(), task.mapId(), Part.DATA)),
            checksum)) {
      for (long length : lengths) {
        checksum.reset();
        IOUtils.skipFully(data, length);
        sums.putLong(checksum.getValue());
      }
      Files.write(files.path(task.shuffleId(), task.mapId(), Part.CHECKSUMS), sums.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
