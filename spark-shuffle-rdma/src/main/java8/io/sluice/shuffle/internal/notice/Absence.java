package io.sluice.shuffle.internal.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.commons.lang3.EnumUtils;

/** One JVM's word that Sluice does not do its work there. */
public final class Absence {
  /** How much is left to Spark. */
  public enum Extent {
    APPLICATION,
    EXECUTOR,
    /** An executor still has Sluice's writer, but no pool. */
    READING,
    /** An executor gets no answer on one of its peers' ports. */
    PORT
  }

  private final Extent extent;
  private final String executorId;
  private final String host;
  private final String reason;

  /** The reason has the remedy, and no full stop. */
  public Absence(Extent extent, String executorId, String host, String reason) {
    this.extent = extent;
    this.executorId = executorId;
    this.host = host;
    this.reason = reason;
  }

  public Extent extent() {
    return extent;
  }

  public String executorId() {
    return executorId;
  }

  public String host() {
    return host;
  }

  public String reason() {
    return reason;
  }

  public String sentence() {
    return sentence("executor " + executorId + " at " + host);
  }

  String sentence(String executors) {
    String what =
        extent == Extent.PORT
            ? "cannot reach its peers"
            : extent == Extent.READING ? "leaves all reading to Spark" : "is off";
    String where = extent == Extent.APPLICATION ? "in this application" : "on " + executors;
    return "Sluice " + what + " " + where + ": " + reason + ".";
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
