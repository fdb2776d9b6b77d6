package io.sluice.shuffle.internal.entry;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;

/** The way into the code that needs Java 25 and a supported Spark. */
public interface Bootstrap {
  /**
   * Says why Sluice cannot run in this application, if it cannot.
   *
   * @throws IllegalArgumentException for a bad setting, which must stop the application
   */
  Optional<String> obstacle(SparkConf conf);

  /** Fixes the pool's size, and asks the cluster manager for room for it. */
  void reserveMemory(SparkConf conf);

  /** Starts the shuffle, or logs why it could not. */
  Optional<Engine> start(SparkConf conf, boolean isDriver, IndexShuffleBlockResolver resolver);
}
