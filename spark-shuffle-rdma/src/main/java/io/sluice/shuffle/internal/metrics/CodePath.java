package io.sluice.shuffle.internal.metrics;

/** Which writer or reader a task had, and why. */
public enum CodePath {
  PACKED_ROWS(true, "Sluice, which packs these SQL rows by column."),
  PLAIN_ROWS(true, "Sluice. It does not pack these SQL rows, since the settings rule that out."),
  FOREIGN_ROWS(
      true, "Sluice. It does not pack these SQL rows, since Delta Lake reads them itself."),
  SERIALIZED(true, "Sluice, which serializes the records as they come."),
  COMBINED(true, "Sluice, which first combines the records of each key."),
  OBJECTS(true, "Sluice. It holds the records as objects, since Spark would serialize them last."),
  BATCHES(false, "Sluice, in batches."),
  COLLECTED(false, "Sluice, in batches. It also combines or sorts the records."),
  NO_TRANSPORT(false, "Spark, since none of Sluice's transports runs on that executor.");

  private final boolean writes;
  private final String sentence;

  CodePath(boolean writes, String sentence) {
    this.writes = writes;
    this.sentence = sentence;
  }

  boolean writes() {
    return writes;
  }

  public String sentence() {
    return sentence;
  }
}
