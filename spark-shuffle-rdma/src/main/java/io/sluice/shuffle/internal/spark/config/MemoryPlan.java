package io.sluice.shuffle.internal.spark.config;

import io.sluice.internal.util.Sizes;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.util.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;

/** The default size of the pool, and its place in the executor's container. */
public final class MemoryPlan {
  /** Off-heap memory beyond the ring: the staging slots and the read buffers. */
  public static final long FIXED_BYTES = Pool.RING_OFFSET + ReadBuffers.TOTAL_BYTES;

  private static final Logger LOG = LoggerFactory.getLogger(MemoryPlan.class);
  private static final long MIB = 1 << 20;
  private static final long LARGEST_DEFAULT = 8L << 30;
  private static final String OVERHEAD_KEY = "spark.executor.memoryOverhead";

  private MemoryPlan() {}

  /** Without the plugin the container cannot grow, so the pool comes out of the overhead. */
  public static long poolBytes(SparkConf conf, Settings settings) {
    return settings.poolBytes().orElseGet(() -> quarterOf(overheadMiB(conf)));
  }

  public static long poolBytesWithPlugin(SparkConf conf, Settings settings) {
    return settings
        .poolBytes()
        .orElseGet(() -> quarterOf(SparkContext$.MODULE$.executorMemoryInMb(conf)));
  }

  /** Sizes the pool by the executor's memory, and adds it to the overhead. */
  public static void reserve(SparkConf conf, Settings settings) {
    if (settings.oneSided().isEmpty()) {
      return;
    }
    long pool = poolBytesWithPlugin(conf, settings);
    conf.set(Settings.POOL_SIZE_KEY, pool + "b");
    if (!Utils.isLocalMaster(conf)) {
      long before = overheadMiB(conf);
      long after = before + Math.ceilDiv(pool + FIXED_BYTES, MIB);
      conf.set(OVERHEAD_KEY, after + "m");
      LOG.info(
          "Sluice raised {} from {} to {} MiB, for its pool of {} and its buffers",
          OVERHEAD_KEY,
          before,
          after,
          Sizes.format(pool));
    }
  }

  private static long quarterOf(long mebibytes) {
    return Math.min(mebibytes * MIB / 4, LARGEST_DEFAULT);
  }

  /** The overhead that YARN or Kubernetes would be asked for. */
  private static long overheadMiB(SparkConf conf) {
    Option<Object> explicit = conf.get(SparkSettings.ENTRIES.EXECUTOR_MEMORY_OVERHEAD());
    if (explicit.isDefined()) {
      return (Long) explicit.get();
    }
    double factor = (Double) conf.get(SparkSettings.ENTRIES.EXECUTOR_MEMORY_OVERHEAD_FACTOR());
    if (!conf.contains(SparkSettings.ENTRIES.EXECUTOR_MEMORY_OVERHEAD_FACTOR())) {
      // Submitting a Python or R job to Kubernetes sets this to 0.4.
      factor = conf.getDouble("spark.kubernetes.memoryOverheadFactor", factor);
    }
    return Math.max(
        (long) (factor * SparkContext$.MODULE$.executorMemoryInMb(conf)),
        (Long) conf.get(SparkSettings.ENTRIES.EXECUTOR_MIN_MEMORY_OVERHEAD()));
  }
}
