package io.sluice.it.host

import org.apache.spark.executor.TaskMetrics
import org.apache.spark.sql.SparkSession

import io.sluice.it.rig._

/**
 * Task metrics decide adaptive plans, so they must be stock Spark's, but for what packing saves.
 */
class MetricsSuite extends SparkSuite("local[2]", Sparks.Unpacked) {
  private val metrics = Map[String, TaskMetrics => Long](
    "records written" -> (_.shuffleWriteMetrics.recordsWritten),
    "bytes written" -> (_.shuffleWriteMetrics.bytesWritten),
    "bytes spilled" -> (_.diskBytesSpilled),
    "time of remote requests" -> (_.shuffleReadMetrics.remoteReqsDuration),
    "records read" -> (_.shuffleReadMetrics.recordsRead),
    "bytes read" -> (_.shuffleReadMetrics.localBytesRead),
    "blocks read" -> (_.shuffleReadMetrics.localBlocksFetched)
  )

  private def measure(workload: String)(spark: SparkSession) = {
    val events = new Events(spark.sparkContext)
    val answer = Workloads.all(workload)(spark).##
    assert(events.total(_.shuffleWriteMetrics.writeTime) > 0)
    metrics.map { case (name, metric) =>
      name -> events.total(metric)
    } + ("answer" -> answer.toLong)
  }

  for (workload <- Seq("sort-merge join", "local reads", "Java sort", "Kryo group")) {
    val expected = fromStock(measure(workload))
    test(workload)(assert(measure(workload)(spark) == expected()))
  }
}
