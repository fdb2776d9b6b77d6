package io.sluice.gds.internal.parquet;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Why a file is left to another reader. */
public final class DeclinedException extends IOException {
  private static final long serialVersionUID = 1;

  /** The scan has a metric for each, under these words. */
  public enum Reason {
    NOT_PARQUET("not Parquet"),
    DAMAGED("damaged"),
    ENCRYPTED("encrypted"),
    SCHEMA("schema"),
    REBASE("date or time rebasing"),
    INT96("INT96 timestamps"),
    NO_COLUMNS("no column to read"),
    LOCATION("not on a gds mount"),
    SKIPPABLE("may be skipped midway"),
    FAILED("failed");

    private final String words;

    Reason(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  private final Reason reason;

  public DeclinedException(Reason reason, String detail) {
    this(reason, detail, null);
  }

  public DeclinedException(Reason reason, String detail, @Nullable Throwable cause) {
    super(reason + ": " + detail, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
