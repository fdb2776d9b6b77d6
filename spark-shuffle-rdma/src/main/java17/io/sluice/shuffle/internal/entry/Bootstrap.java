package io.sluice.shuffle.internal.entry;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;

/** The way into the code that needs Java 25 and a supported Spark. A bad setting throws. */
public interface Bootstrap {
  /** Says why Sluice cannot run in this application, if it cannot. */
  Optional<String> obstacle(SparkConf conf);

  /** Fixes the pool's size, and asks the cluster manager for room for it. */
  void reserveMemory(SparkConf conf);

  /** Publishes the metrics. Its {@code init} is not called. */
  DriverPlugin driverPlugin(SparkContext context);

  /** Reports the metrics. Call it only if the driver has its plugin. */
  ExecutorPlugin executorPlugin();

  /** Starts the shuffle, or logs why it could not. */
  Optional<Engine> start(SparkConf conf, boolean isDriver, IndexShuffleBlockResolver resolver);
}
