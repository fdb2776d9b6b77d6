package io.sluice.shuffle.internal.compat;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.ConcurrentMap;
import org.apache.spark.Aggregator;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.util.collection.ExternalSorter;
import org.apache.spark.util.collection.OpenHashSet;
import scala.Option;
import scala.math.Ordering;

/** The parts of Spark's sort shuffle that Sluice's writer and reader build on. */
public final class Shuffles {
  private static final int SORTER_PARAMETERS = RowChecksums.EXIST ? 6 : 5;

  private final Field mapIds = Members.field(SortShuffleManager.class, "taskIdMapsForShuffle");
  private final Method newStatus =
      Members.method(MapStatus$.class, "apply", RowChecksums.EXIST ? 4 : 3);
  private final Constructor<?> newSorter =
      Arrays.stream(ExternalSorter.class.getConstructors())
          .filter(each -> each.getParameterCount() == SORTER_PARAMETERS)
          .findFirst()
          .orElseThrow(() -> new NoSuchMethodError(ExternalSorter.class.getName() + ".<init>"));

  private static final class Linked {
    static final Shuffles SPARK = new Shuffles();
  }

  private Shuffles() {}

  /** Throws {@link LinkageError} for the first thing that no known Spark would lack. */
  public static void link() {
    EarlyManager.link();
    var unused = new Shuffles();
  }

  /** Spark deletes a shuffle's files by these ids, which only its own writers are entered in. */
  @SuppressWarnings("unchecked")
  public static ConcurrentMap<Object, OpenHashSet<Object>> mapIds(SortShuffleManager manager) {
    return (ConcurrentMap<Object, OpenHashSet<Object>>)
        Members.run(() -> Linked.SPARK.mapIds.get(manager));
  }

  public static MapStatus status(
      BlockManagerId location, long[] lengths, long mapId, RowChecksums rows) {
    Object[] arguments =
        RowChecksums.EXIST
            ? new Object[] {location, lengths, mapId, rows.aggregate()}
            : new Object[] {location, lengths, mapId};
    return (MapStatus) Members.call(Linked.SPARK.newStatus, MapStatus$.MODULE$, arguments);
  }

  /** For a reduce task: it has one partition, and no row checksums. */
  @SuppressWarnings("unchecked")
  public static ExternalSorter<Object, Object, Object> sorter(
      TaskContext context,
      Option<Aggregator<Object, Object, Object>> aggregator,
      Option<Ordering<Object>> ordering,
      Serializer serializer) {
    Constructor<?> constructor = Linked.SPARK.newSorter;
    Object[] arguments =
        Arrays.copyOf(
            new Object[] {context, aggregator, Option.empty(), ordering, serializer},
            SORTER_PARAMETERS);
    if (RowChecksums.EXIST) {
      int last = arguments.length - 1;
      arguments[last] = Array.newInstance(constructor.getParameterTypes()[last].componentType(), 0);
    }
    return (ExternalSorter<Object, Object, Object>)
        Members.run(() -> constructor.newInstance(arguments));
  }
}
