package io.sluice.it.yarn

import org.apache.spark.{SparkConf, SparkContext, SparkEnv}

import io.sluice.it.rig.{Events, SmallJob}

/**
 * A shuffle between two executors, of a kind that Spark can push. For each argument, `KEY=VALUE`,
 * it runs again in a session that is made from the last one's settings with that change.
 */
object YarnJob {
  final val Merged = "the job read merged blocks"

  def main(changes: Array[String]): Unit = {
    changes.foldLeft(run(new SparkConf().set("spark.ui.enabled", "false"))) { (earlier, change) =>
      val (key, value) = change.span(_ != '=')
      run(earlier.set(key, value.tail))
    }
    println(SmallJob.Done)
  }

  private def run(conf: SparkConf): SparkConf = {
    val context = new SparkContext(conf)
    try {
      val keys = context.range(0, 100000, 1, 8)
      def working = keys.mapPartitions(_ => Iterator(SparkEnv.get.executorId)).collect().distinct
      while (working.length < 2) Thread.sleep(500)
      val events = new Events(context)
      assert(keys.map(key => (key, key)).groupByKey(8).map(_._2.sum).reduce(_ + _) == 4999950000L)
      val merged = events.total(task =>
        task.shuffleReadMetrics.localMergedBytesRead + task.shuffleReadMetrics.remoteMergedBytesRead)
      if (merged > 0) println(Merged)
      context.getConf
    } finally context.stop()
  }
}
