package io.sluice.shuffle.internal.entry;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.shuffle.sort.SortShuffleManager;

/** The way into the code that needs Java 17 and a supported Spark. A bad setting throws. */
public interface Bootstrap {
  /** From the driver's plugin to the executors': whether the driver takes their counts. */
  String METERED = "metered";

  /** The same: whether they must put Sluice's manager in the place of one that Spark has made. */
  String REPLACE_MANAGER = "replaceManager";

  /** Says why nothing of Sluice may run in this JVM, if that is so. */
  Optional<String> obstacle(SparkConf conf);

  /** Reports the metrics. Call it only if the driver has asked for them. */
  ExecutorPlugin executorPlugin();

  /** Starts the shuffle, or says why it could not. */
  Optional<Engine> start(SparkConf conf, boolean isDriver, SortShuffleManager manager);
}
