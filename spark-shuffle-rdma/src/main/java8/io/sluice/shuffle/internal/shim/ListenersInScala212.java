package io.sluice.shuffle.internal.shim;

import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.ElementTrackingStore;

/** Scala 2.12 means another class by {@code Seq}. This has javac add the method that it calls. */
public interface ListenersInScala212 {
  scala.collection.Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store);
}
