package io.sluice.shuffle.internal.collect;

import io.sluice.shuffle.internal.collect.Collector.Spilling;
import io.sluice.shuffle.internal.conf.SparkSettings;
import io.sluice.shuffle.internal.shim.ConfShim;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Aggregator;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.storage.DiskBlockManager;
import scala.Product2;
import scala.collection.Iterator;

/**
 * What each side of a shuffle does with its records. The rule for equal keys, and the serializer
 * and the compression of spills, are those that Spark has in the same place.
 */
public final class CollectorFactory {
  private final TaskContext task;
  private final SparkSettings settings;
  private final ShuffleDependency<Object, Object, Object> dependency;
  private final DiskBlockManager disks = SparkEnv.get().blockManager().diskBlockManager();

  @SuppressWarnings("unchecked")
  public CollectorFactory(
      TaskContext task, SparkSettings settings, ShuffleDependency<?, ?, ?> dependency) {
    this.task = task;
    this.settings = settings;
    this.dependency = (ShuffleDependency<Object, Object, Object>) dependency;
  }

  /** Groups a map task's records by partition, and combines them if the shuffle says so. */
  public Collector forMap() {
    int partitions = dependency.partitioner().numPartitions();
    return sorter(
        partitions,
        dependency.mapSideCombine()
            ? new HashCombiner(partitions, KeyEquality.SCALA, dependency.aggregator().get(), true)
            : new RecordSorter(partitions, null));
  }

  /** For a shuffle that has an aggregator, an ordering, or both. */
  public Iterator<Product2<Object, Object>> reduce(
      Iterator<? extends Product2<Object, Object>> records) {
    if (dependency.keyOrdering().isEmpty()) {
      return collect(records, combiner());
    }
    return collect(
        dependency.aggregator().isEmpty() ? records : collect(records, combiner()),
        sorter(1, new RecordSorter(1, dependency.keyOrdering().get())));
  }

  private Collector combiner() {
    if (dependency.keyOrdering().isDefined() && ConfShim.combinesWhileSorting()) {
      return sorter(1, combining(KeyEquality.SCALA));
    }
    Spilling spilling = new Spilling(SparkEnv.get().serializer(), disks::createTempLocalBlock);
    return new Collector(task, settings, 1, combining(KeyEquality.JAVA), spilling);
  }

  private Collector sorter(int partitions, Arrangement arrangement) {
    Spilling spilling = new Spilling(dependency.serializer(), disks::createTempShuffleBlock);
    return new Collector(task, settings, partitions, arrangement, spilling);
  }

  private HashCombiner combining(KeyEquality keys) {
    Aggregator<Object, Object, Object> given = dependency.aggregator().get();
    var merge = given.mergeCombiners();
    return new HashCombiner(
        1,
        keys,
        dependency.mapSideCombine() ? new Aggregator<>(combined -> combined, merge, merge) : given,
        false);
  }

  private static Iterator<Product2<Object, Object>> collect(
      Iterator<? extends Product2<Object, Object>> records, Collector collector) {
    try {
      while (records.hasNext()) {
        Product2<Object, Object> record = records.next();
        collector.add(0, record._1(), record._2());
      }
      return new CursorIterator(collector.finish());
    } catch (IOException e) {
      return ExceptionUtils.rethrow(e);
    }
  }
}
