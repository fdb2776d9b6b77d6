package org.apache.spark

/** Stands for RAPIDS's, Comet's or Celeborn's. */
private[spark] class OtherManager(conf: SparkConf) extends shuffle.sort.SortShuffleManager(conf)
