package io.sluice.shuffle.internal.protocol;

import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Why blocks cannot be fetched. */
public final class Unreadable extends IOException {
  public static final long NO_MAP = -1;

  private static final long serialVersionUID = 1;

  /** The kinds of cause, which decide what happens when Netty is forbidden. */
  public enum Reason {
    /** The executor has left, or is leaving. A shuffle service may still have its files. */
    PEER_GONE,
    /** The executor does not answer control messages. */
    PEER_SILENT,
    /** The executor answers, but none of Sluice's transports to it works. */
    NO_TRANSPORT,
    /** No buffer or staging slot could be had, or kept for long enough. */
    BUSY,
    /** Checksums are to be verified, and a map output has none. Spark does not migrate them. */
    NO_CHECKSUMS,
    /** A map output's data or index is missing or damaged. */
    BAD_OUTPUT,
    /** A file could not be read, but may be sound: descriptors ran out, for example. */
    FILE_ERROR;

    /** Its name in the metrics, such as {@code peerGone}. */
    public String label() {
      return Pattern.compile("_(.)")
          .matcher(name().toLowerCase(Locale.ROOT))
          .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    }
  }

  private final Reason reason;
  private final long mapId;

  public Unreadable(Reason reason, String message) {
    this(reason, NO_MAP, message);
  }

  public Unreadable(Reason reason, long mapId, String message) {
    super(message);
    this.reason = reason;
    this.mapId = mapId;
  }

  /** The answer of an executor that is shutting down. */
  public static Unreadable leaving() {
    return new Unreadable(Reason.PEER_GONE, "it is shutting down");
  }

  public static Unreadable damaged(long mapId) {
    return new Unreadable(
        Reason.BAD_OUTPUT, mapId, "the index of map output " + mapId + " does not match its data");
  }

  public Reason reason() {
    return reason;
  }

  /** The map output at fault, or {@link #NO_MAP}. */
  public long mapId() {
    return mapId;
  }
}
