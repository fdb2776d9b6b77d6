package io.sluice.shuffle.internal.protocol;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Control messages as plain bytes, since Spark's RPC may not see classes that came by {@code
 * --jars}. All executors of an application run the same jar, so the bytes carry no version.
 */
public final class Message {
  /** Writes the fields of one message. */
  public interface Fields {
    void writeTo(DataOutputStream out) throws IOException;
  }

  private Message() {}

  public static byte[] encode(Fields fields) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      fields.writeTo(new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static DataInputStream decode(byte[] message) {
    return new DataInputStream(new ByteArrayInputStream(message));
  }

  public static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeShort(bytes.length);
    out.write(bytes);
  }

  public static byte[] readBytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readUnsignedShort()];
    in.readFully(bytes);
    return bytes;
  }

  /** Reads a number that must lie in {@code [0, bound)}. */
  public static int readBelow(DataInputStream in, int bound, String what) throws IOException {
    int value = in.readInt();
    if (value < 0 || value >= bound) {
      throw new IOException(what + " " + value + " is out of range");
    }
    return value;
  }

  public static <E extends Enum<E>> void writeEnum(DataOutputStream out, E constant)
      throws IOException {
    out.writeUTF(constant.name());
  }

  public static <E extends Enum<E>> E readEnum(DataInputStream in, Class<E> type)
      throws IOException {
    try {
      return Enum.valueOf(type, in.readUTF());
    } catch (IllegalArgumentException ignored) {
      throw new IOException("unknown " + type.getSimpleName());
    }
  }
}
