package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.ConcurrentMap;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.util.collection.OpenHashSet;

/** The parts of Spark's sort shuffle that Sluice's writer builds on. */
public final class SortShuffleShim {
  private final Field mapIds = SparkMembers.field(SortShuffleManager.class, "taskIdMapsForShuffle");
  private final Method newStatus =
      SparkMembers.method(MapStatus$.class, "apply", RowChecksums.EXIST ? 4 : 3);

  private static final class Linked {
    static final SortShuffleShim SPARK = new SortShuffleShim();
  }

  private SortShuffleShim() {}

  /** Throws {@link LinkageError} for the first thing that no known Spark would lack. */
  public static void link() {
    EarlyManager.link();
    RowSerializers.link();
    var unused = new SortShuffleShim();
    var unusedSizes = new ObjectSizes();
  }

  /** Spark deletes a shuffle's files by these ids, which only its own writers are entered in. */
  @SuppressWarnings("unchecked")
  public static ConcurrentMap<Object, OpenHashSet<Object>> mapIds(SortShuffleManager manager) {
    return (ConcurrentMap<Object, OpenHashSet<Object>>)
        SparkMembers.run(() -> Linked.SPARK.mapIds.get(manager));
  }

  public static MapStatus status(
      BlockManagerId location, long[] lengths, long mapId, RowChecksums rows) {
    Object[] arguments =
        RowChecksums.EXIST
            ? new Object[] {location, lengths, mapId, rows.aggregate()}
            : new Object[] {location, lengths, mapId};
    return (MapStatus) SparkMembers.call(Linked.SPARK.newStatus, MapStatus$.MODULE$, arguments);
  }
}
