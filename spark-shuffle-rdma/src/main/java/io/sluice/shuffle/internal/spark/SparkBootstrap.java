package io.sluice.shuffle.internal.spark;

import io.sluice.shuffle.internal.entry.Bootstrap;
import io.sluice.shuffle.internal.entry.Engine;
import io.sluice.shuffle.internal.spark.config.MemoryPlan;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts Sluice on a driver or an executor. */
public final class SparkBootstrap implements Bootstrap {
  private static final Logger LOG = LoggerFactory.getLogger(SparkBootstrap.class);
  private static final Set<String> MISSING_IN_SPARK =
      LinkageCheck.missingFor(SparkBootstrap.class, SparkBootstrap.class.getClassLoader());

  /** Called by reflection. */
  public SparkBootstrap() {}

  @Override
  public Optional<String> obstacle(SparkConf conf) {
    if (!MISSING_IN_SPARK.isEmpty()) {
      return Optional.of(
          "this build of Spark differs from Apache's, and lacks "
              + String.join(", ", MISSING_IN_SPARK));
    }
    var _ = Settings.of(conf);
    return SparkSettings.conflict(conf);
  }

  @Override
  public void reserveMemory(SparkConf conf) {
    MemoryPlan.reserve(conf, Settings.of(conf));
  }

  @Override
  public Optional<Engine> start(
      SparkConf conf, boolean isDriver, IndexShuffleBlockResolver resolver) {
    if (isDriver) {
      Settings.unknownKeys(conf).forEach(LOG::warn);
    }
    return SluiceEngine.start(SparkEnv.get(), Settings.of(conf), isDriver, resolver);
  }
}
