package io.sluice.it.slow

import org.apache.spark.{HashPartitioner, Internals, TaskContext}
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Spark moves outputs and tasks between executors. */
class SchedulingSuite extends AnyFunSuite {
  private val noise = Noise(maps = 12, reducers = 6, recordsPerMap = 200, recordBytes = 1000)
  private lazy val expected = Sparks.stock(noise.answer)

  test("packed outputs that decommissioning migrated are read one-sidedly from their new owners") {
    val migrating = Seq(
      "spark.decommission",
      "spark.storage.decommission",
      "spark.storage.decommission.shuffleBlocks")
      .map(feature => s"$feature.enabled" -> "true")
    val settings = Sparks.Plugin ++ migrating + Sparks.ShmOnly
    Sales.packed("local-cluster[3,1,1024]", settings) { (spark, sales, answer) =>
      val context = spark.sparkContext
      assert(sales.digest == answer)
      def owners = sales.outputs.map(_.executorId)
      val leaving = owners.head
      Internals.decommission(context, leaving)
      Os.eventually(
        assert(!owners.contains(leaving) && !Internals.executorIds(context).contains(leaving)))

      val events = new Events(context)
      val traffic = Sparks.trafficOf(assert(sales.digest == answer))
      assert(traffic(ByteCounter.FROM_FILES) > 0 && traffic(ByteCounter.NETTY) == 0)
      assert(
        events.fetchFailures.isEmpty && events.total(_.shuffleWriteMetrics.recordsWritten) == 0)
    }
  }

  test("speculated map and reduce tasks") {
    val answer = expected
    // Spark speculates only onto another host name.
    val hosts = new Standalone(hosts = Seq("127.0.0.1", "127.0.0.2"))
    val speculating = Map(
      "spark.speculation" -> "true",
      "spark.speculation.quantile" -> "0.5",
      "spark.speculation.efficiency.enabled" -> "false",
      "spark.executor.cores" -> "3")
    try
      Sparks.using(hosts.url, Sparks.Plugin ++ speculating + Sparks.ShmOnly) { spark =>
        Sparks.awaitExecutors(spark, 2)
        val events = new Events(spark.sparkContext)
        val straggle = () => if (TaskContext.getPartitionId() == 0) Thread.sleep(600000)
        val shuffled = Noise
          .midRead(noise.input(spark.sparkContext))(straggle)
          .partitionBy(new HashPartitioner(noise.reducers))
        assert(Noise.digest(Noise.midRead(shuffled)(straggle)) == answer)
        assert(
          events.tasks
            .filter(end => end.taskInfo.speculative && end.taskInfo.successful)
            .map(_.stageId)
            .distinct
            .size == 2)
      }
    finally hosts.close()
  }
}
