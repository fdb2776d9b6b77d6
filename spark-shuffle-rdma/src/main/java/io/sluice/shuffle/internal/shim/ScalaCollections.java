package io.sluice.shuffle.internal.shim;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import scala.collection.JavaConverters;

/** Converts collections by the one means that Scala 2.12 and 2.13 share. */
@SuppressWarnings("deprecation")
public final class ScalaCollections {
  private ScalaCollections() {}

  /** A copy, which is a {@code Seq} as either Scala means it. */
  public static <T> scala.collection.immutable.List<T> list(List<T> list) {
    return JavaConverters.asScalaBuffer(list).toList();
  }

  public static <T> scala.collection.Seq<T> asScala(List<T> list) {
    return JavaConverters.asScalaBuffer(list);
  }

  public static <T> scala.collection.Iterator<T> asScala(Iterator<T> iterator) {
    return JavaConverters.asScalaIterator(iterator);
  }

  public static <T> List<T> asJava(scala.collection.Seq<T> seq) {
    return JavaConverters.seqAsJavaList(seq);
  }

  public static <K, V> Map<K, V> asJava(scala.collection.Map<K, V> map) {
    return JavaConverters.mapAsJavaMap(map);
  }
}
