package io.sluice.it.host

import java.nio.file.Files

import org.apache.spark.BarrierTaskContext
import org.apache.spark.sql.functions.{col, count, lit}
import org.apache.spark.sql.streaming.Trigger

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Jobs on two executor processes, with Netty forbidden. It runs on every supported Spark. */
class CoreSuite extends SparkSuite(Sparks.Cluster, Sparks.ShmOnly) {
  private val noise = Noise(maps = 6, reducers = 4, recordsPerMap = 500, recordBytes = 1000)
  private val expected = fromStock(noise.answer)

  agreeWithStock(Workloads.all.keys)

  test("the executors read each other's pools, and Spark's metrics say the same") {
    val events = new Events(context)
    val traffic = Sparks.trafficOf(assert(noise.answer(spark) == expected()))
    assert(traffic(ByteCounter.SHM) > 0 && traffic(ByteCounter.FROM_FILES) == 0)
    assert(events.total(_.shuffleReadMetrics.remoteBytesRead) == traffic(ByteCounter.SHM))
    assert(events.total(_.shuffleReadMetrics.localBytesRead) == traffic(ByteCounter.LOCAL))
    assert(events.total(_.shuffleReadMetrics.totalBlocksFetched) == noise.maps * noise.reducers)
  }

  test("the time of remote requests is counted") {
    val events = new Events(context)
    val traffic = Sparks.trafficOf(noise.copy(recordBytes = 20000).answer(spark))
    assert(
      traffic(ByteCounter.SHM) > 0 && events.total(_.shuffleReadMetrics.remoteReqsDuration) > 0)
  }

  test("barrier stages") {
    val small = noise.copy(maps = 2, reducers = 2)
    val meet = (records: Iterator[(Int, Array[Byte])]) => {
      BarrierTaskContext.get().barrier(); records
    }
    val shuffled = small
      .input(context)
      .barrier()
      .mapPartitions(meet)
      .partitionBy(new org.apache.spark.HashPartitioner(2))
    val traffic = Sparks.trafficOf(
      assert(shuffled.barrier().mapPartitions(meet).keys.collect().sorted.toSeq == (0 until 1000)))
    assert(traffic(ByteCounter.SHM) > 0)
  }

  test("Structured Streaming") {
    val (input, checkpoint) = (Os.newDirectory(), Os.newDirectory())
    for (file <- 1 to 2)
      Files.writeString(input.resolve(s"$file.txt"), (1 to 300).map(_ % (file * 5)).mkString("\n"))
    val session = spark.newSession()
    session.conf.set("spark.sql.shuffle.partitions", "2")
    def counted(lines: org.apache.spark.sql.DataFrame) =
      lines.groupBy(col("value")).agg(count(lit(1)))
    val traffic = Sparks.trafficOf {
      counted(session.readStream.option("maxFilesPerTrigger", "1").text(input.toString)).writeStream
        .format("memory")
        .queryName("counts")
        .outputMode("complete")
        .option("checkpointLocation", checkpoint.toString)
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination()
    }
    val counts =
      session.table("counts").collect().map(row => row.getString(0).toInt -> row.getLong(1)).toMap
    assert(counts == (0 until 10).map(value => value -> (if (value < 5) 90L else 30L)).toMap)
    assert(traffic(ByteCounter.SHM) > 0 && traffic(ByteCounter.NETTY) == 0)
  }
}
