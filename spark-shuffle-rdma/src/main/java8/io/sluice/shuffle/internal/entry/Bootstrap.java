package io.sluice.shuffle.internal.entry;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;

/** The way into the code that needs Java 25 and a supported Spark. A bad setting throws. */
public interface Bootstrap {
  /** Says why nothing of Sluice may run in this JVM, if that is so. */
  Optional<String> obstacle(SparkConf conf);

  /** On the driver: says which of Spark's settings rules Sluice's shuffle out, if one does. */
  Optional<String> conflict(SparkConf conf);

  /** Asks for room for a pool whose size the user set. Returns what to tell the user, if it did. */
  Optional<String> reserveMemory(SparkConf conf);

  /** On the driver. */
  Totals totals();

  /** Reports the metrics. Call it only if the driver has asked for its {@link #totals}. */
  ExecutorPlugin executorPlugin();

  /** Starts the shuffle, or says why it could not. */
  Optional<Engine> start(SparkConf conf, boolean isDriver, IndexShuffleBlockResolver resolver);
}
