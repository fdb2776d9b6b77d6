package io.sluice.shuffle.internal.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.commons.lang3.EnumUtils;

/**
 * One JVM's word that Sluice does not do its work there.
 *
 * @param reason with the remedy, and without a full stop
 */
public record Absence(Extent extent, String executorId, String host, String reason) {
  /** How much is left to Spark. */
  public enum Extent {
    APPLICATION,
    EXECUTOR,
    /** An executor still has Sluice's writer, but no pool. */
    READING
  }

  public String sentence() {
    return sentence("executor " + executorId + " at " + host);
  }

  String sentence(String executors) {
    return switch (extent) {
      case APPLICATION -> "Sluice is off in this application: " + reason + ".";
      case EXECUTOR -> "Sluice is off on " + executors + ": " + reason + ".";
      case READING -> "Sluice leaves all reading to Spark on " + executors + ": " + reason + ".";
    };
  }

  byte[] encode() {
    return String.join("\n", extent.name(), executorId, host, reason).getBytes(UTF_8);
  }

  static Absence decode(byte[] message) throws IOException {
    String[] fields = new String(message, UTF_8).split("\n", 4);
    if (fields.length < 4 || !EnumUtils.isValidEnum(Extent.class, fields[0])) {
      throw new IOException("it does not describe an absence");
    }
    return new Absence(Extent.valueOf(fields[0]), fields[1], fields[2], fields[3]);
  }
}
