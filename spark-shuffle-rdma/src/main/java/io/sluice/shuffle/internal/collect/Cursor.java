package io.sluice.shuffle.internal.collect;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks over records without making an object for each. It starts before the first. */
public abstract class Cursor {
  int partition;
  @Nullable Object key;
  @Nullable Object value;

  /** Returns false after the last record, however often it is called. */
  public abstract boolean advance() throws IOException;

  public final int partition() {
    return partition;
  }

  public final @Nullable Object key() {
    return key;
  }

  public final @Nullable Object value() {
    return value;
  }

  final void copy(Cursor other) {
    partition = other.partition;
    key = other.key;
    value = other.value;
  }

  /** Lets go of the last record, which may be large. */
  final boolean end() {
    key = null;
    value = null;
    return false;
  }
}
