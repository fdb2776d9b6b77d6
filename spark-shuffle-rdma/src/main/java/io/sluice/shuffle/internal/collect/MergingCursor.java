package io.sluice.shuffle.internal.collect;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Joins cursors that are sorted by partition, and by key if there is an ordering. A tie goes to the
 * earlier cursor.
 */
final class MergingCursor extends Cursor {
  private record Source(Cursor cursor, int rank) {}

  private final List<Cursor> cursors;
  private final @Nullable Comparator<@Nullable Object> keys;
  private final PriorityQueue<Source> waiting = new PriorityQueue<>(this::compare);
  private int started;
  private @Nullable Source current;

  MergingCursor(List<Cursor> cursors, @Nullable Comparator<@Nullable Object> keys) {
    this.cursors = cursors;
    this.keys = keys;
  }

  private int compare(Source one, Source other) {
    int order = Integer.compare(one.cursor.partition, other.cursor.partition);
    if (order == 0 && keys != null) {
      order = keys.compare(one.cursor.key, other.cursor.key);
    }
    return order != 0 ? order : Integer.compare(one.rank, other.rank);
  }

  @Override
  public boolean advance() throws IOException {
    for (; started < cursors.size(); started++) {
      if (cursors.get(started).advance()) {
        waiting.add(new Source(cursors.get(started), started));
      }
    }
    if (current == null || !current.cursor.advance()) {
      current = waiting.poll();
    } else if (!waiting.isEmpty() && compare(waiting.element(), current) < 0) {
      waiting.add(current);
      current = waiting.poll();
    }
    if (current == null) {
      return end();
    }
    copy(current.cursor);
    return true;
  }
}
