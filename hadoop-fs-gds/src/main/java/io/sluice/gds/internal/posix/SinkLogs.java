package io.sluice.gds.internal.posix;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FSDataOutputStream;

/**
 * The log in which Spark's streaming sink lists a table's files by their URIs. Spark finds no file
 * that is listed under another scheme than the table is read by. So the log says {@code file:} on
 * the disk, for readers without Sluice too, and says {@code gds:} to whoever opens it by that.
 */
public final class SinkLogs {
  private static final String FILE_ENTRY = "{\"path\":\"file:";
  private static final String GDS_ENTRY = "{\"path\":\"gds:";

  private SinkLogs() {}

  public static boolean contain(Path file) {
    Path directory = file.getParent();
    return directory != null && directory.endsWith("_spark_metadata");
  }

  public static FSDataOutputStream storing(FSDataOutputStream out) {
    return new FSDataOutputStream(new Replacing(out, GDS_ENTRY, FILE_ENTRY), null);
  }

  /** Writes a stored log as {@code gds://} shows it. A space keeps its length. */
  public static void show(InputStream stored, Path copy) throws IOException {
    try (OutputStream out =
        new Replacing(
            new BufferedOutputStream(Files.newOutputStream(copy)), FILE_ENTRY, " " + GDS_ENTRY)) {
      stored.transferTo(out);
    }
  }

  /** Replaces a text whose first character it holds only once. */
  private static final class Replacing extends FilterOutputStream {
    private final byte[] from;
    private final byte[] to;

    /** So many bytes match so far, and are held back. */
    private int matched;

    Replacing(OutputStream out, String from, String to) {
      super(out);
      this.from = from.getBytes(US_ASCII);
      this.to = to.getBytes(US_ASCII);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      int unwritten = offset;
      for (int at = offset; at < offset + length; at++) {
        if (bytes[at] != from[matched]) {
          release();
        }
        if (bytes[at] == from[matched]) {
          out.write(bytes, unwritten, at - unwritten);
          unwritten = at + 1;
          if (++matched == from.length) {
            out.write(to);
            matched = 0;
          }
        }
      }
      out.write(bytes, unwritten, offset + length - unwritten);
    }

    private void release() throws IOException {
      if (matched > 0) {
        out.write(from, 0, matched);
        matched = 0;
      }
    }

    @Override
    public void close() throws IOException {
      try {
        release();
      } finally {
        super.close();
      }
    }
  }
}
