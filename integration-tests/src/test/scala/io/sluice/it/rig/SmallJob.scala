package io.sluice.it.rig

import org.apache.spark.{SparkConf, SparkContext, SparkEnv}

object SmallJob {
  final val Done = "the job gave the right answer"

  def main(arguments: Array[String]): Unit = {
    val context = new SparkContext(
      new SparkConf().setAppName("small").set("spark.ui.enabled", "false"))
    // A barrier stage needs both executors at once, so both have outputs and both read.
    val tasks = if (context.isLocal) 1 else 2
    val keys = context.range(0, 1000, 1, tasks)
    def working = keys.map(_ => SparkEnv.get.executorId).collect().distinct.length
    while (working < tasks) Thread.sleep(500)
    val shuffled = keys.barrier().mapPartitions(_.map(key => (key, key))).groupByKey(tasks)
    assert(shuffled.barrier().mapPartitions(_.map(_._2.sum)).collect().sum == 499500)
    println(Done)
    context.stop()
  }
}
