package io.sluice.shuffle.internal.collect;

import java.io.IOException;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.collection.AbstractIterator;

/**
 * A cursor as Spark's iterator. It stays a record ahead, as Spark's do, so that a caller who takes
 * the last record without asking for more still frees the memory.
 */
final class CursorIterator extends AbstractIterator<Product2<Object, Object>> {
  private final Cursor cursor;
  private @Nullable Product2<Object, Object> ahead;

  CursorIterator(Cursor cursor) {
    this.cursor = cursor;
    this.ahead = read(cursor);
  }

  private static @Nullable Product2<Object, Object> read(Cursor cursor) {
    try {
      return cursor.advance() ? new Tuple2<>(cursor.key, cursor.value) : null;
    } catch (IOException e) {
      // Unwrapped, since Spark goes by an exception's class when it decides on a retry.
      return ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public boolean hasNext() {
    return ahead != null;
  }

  @Override
  public Product2<Object, Object> next() {
    Product2<Object, Object> pair = ahead;
    if (pair == null) {
      throw new NoSuchElementException();
    }
    ahead = read(cursor);
    return pair;
  }
}
